"""The manual's links lead somewhere, and so do the code's mentions of its pages."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
DOCS = ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from headings."""
    tokens = tokens_of(page)
    headings = [tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", one.content.lower()).replace(" ", "-") for one in headings}


def links_of(page):
    """Each relative link or picture, as its file and its anchor."""
    for token in tokens_of(page):
        for child in token.children or ():
            url = urlsplit(child.attrGet("href") or child.attrGet("src") or "")
            if not url.scheme and (url.path or url.fragment):
                yield (page.parent / url.path if url.path else page).resolve(), url.fragment


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {file for file, _ in links_of(README)}
    assert [page for page in PAGES[1:] if page.resolve() not in listed] == []


def test_comments_name_only_pages_that_exist():
    sources = [file for kind in ("py", "js") for file in ROOT.glob(f"[!.]*/**/*.{kind}")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in sources)
    named = set(re.findall(r"docs/[\w/-]+\.md", text))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
