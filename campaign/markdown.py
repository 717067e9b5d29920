"""Markdown that is safe to show: no raw HTML, no script links, no pictures from other hosts."""

import nh3
from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

# What a form should accept. Longer text is still shown, but as plain paragraphs.
MOST_CHARACTERS = 40_000
# The parser's time goes into brackets, and a table's size into cells that nobody typed.
MOST_BRACKETS = 3_000
MOST_TOKENS = 30_000

_TAGS = "a blockquote br code em h2 h3 h4 h5 h6 hr img li ol p pre s span strong ul"
_TABLE_TAGS = "table tbody td th thead tr"
_cleaner = nh3.Cleaner(
    tags={*_TAGS.split(), *_TABLE_TAGS.split()},
    attributes={
        "a": {"href", "title", "class"},
        "img": {"src", "alt", "loading"},
        "ol": {"start"},
        **{tag: {"class"} for tag in ("span", "td", "th")},
    },
    url_schemes={"http", "https", "mailto"},
)


def new_parser() -> MarkdownIt:
    """For an app that adds syntax of its own, and then calls `render_with`."""
    parser = MarkdownIt("js-default", {"breaks": True, "maxNesting": 12})
    # A reference could repeat one long address thousands of times.
    parser.disable("reference")
    parser.core.ruler.push("fit_the_page", _fit_the_page)
    parser.add_render_rule("picture_link", _picture_link)
    return parser


def render(text: str) -> SafeString:
    """HTML for a `<div class="prose">`, which css/prose.css styles."""
    return render_with(_plain, text, {})


def render_with(parser: MarkdownIt, text: str, env: dict[str, object]) -> SafeString:
    if len(text) <= MOST_CHARACTERS and text.count("[") <= MOST_BRACKETS:
        tokens = parser.parse(text, env)
        if len(tokens) <= MOST_TOKENS:
            return mark_safe(_cleaner.clean(parser.renderer.render(tokens, parser.options, env)))
    return mark_safe(linebreaks(text, autoescape=True))


def _fit_the_page(state: StateCore) -> None:
    for token in state.tokens:
        if token.tag == "h1":  # The page has its own.
            token.tag = "h2"
        # The content security policy allows no inline style.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        for child in token.children or ():
            if child.type == "image":
                # Loading it would tell another host who is reading. Offer it as a link.
                child.type = "picture_link"


def _picture_link(_renderer: object, tokens: list[Token], index: int, *_: object) -> str:
    token = tokens[index]
    return format_html('<a href="{}">{}</a>', token.attrs["src"], token.content or "Picture")


_plain = new_parser()
