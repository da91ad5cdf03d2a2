"""Every relative link in the Markdown pages must lead to a file, and to a heading in it."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    """Return a page without its code blocks, where a comment would look like a heading."""
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page):
    """Return the anchors that GitHub makes from a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def relative_links(page):
    """Yield the file and the anchor of each link that stays within the project."""
    for link in map(urlsplit, re.findall(r"\]\(([^)\s]+)", prose(page))):
        if not link.scheme:
            yield (page.parent / unquote(link.path or page.name)).resolve(), link.fragment


def broken_links(page):
    return [
        (target.name, anchor)
        for target, anchor in relative_links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    assert broken_links(page) == []


def test_the_readme_links_to_every_page():
    readme = ROOT / "README.md"
    linked = {target for target, _ in relative_links(readme)}
    assert {page.resolve() for page in PAGES if page != readme} <= linked


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A match's `[[keys]]`\n\n```sh\n# comment\n```\n\n"
        "[a](#a-matchs-keys) [b](page.md#comment) [c](gone.md) [d](https://club.example/#top)\n"
    )
    assert broken_links(page) == [("page.md", "comment"), ("gone.md", "")]
