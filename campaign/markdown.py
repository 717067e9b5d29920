"""Markdown that is safe to show: no raw HTML, no script links, no pictures from other hosts."""

import re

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
MOST_CELLS = 6_000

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
    if is_too_heavy(text):
        return mark_safe(linebreaks(text, autoescape=True))
    return mark_safe(_cleaner.clean(parser.render(text, env)))


def without_markup(text: str) -> str:
    """Roughly the words alone, quickly enough to search thousands of texts."""
    return re.sub(r"(?<=\])\([^\s()]{1,300}\)|!(?=\[)|-{3,}|[#*>`|~\[\]]+", "", text)


def is_too_heavy(text: str) -> bool:
    if len(text) > MOST_CHARACTERS or text.count("[") > MOST_BRACKETS:
        return True
    cells = columns = 0
    for line in re.split(r"\r\n?|\n", text):
        # A short row is filled out to the width of its table, which a blank line ends.
        columns = max(columns, line.count("|")) if line else 0
        cells += columns
    return cells > MOST_CELLS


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
