"""No block goes untested, no link is broken, and no page or picture is left out."""

import re
import subprocess
from urllib.parse import unquote, urlsplit

import pytest
from pages import PAGES, ROOT, Page

RUN = {"console", "yaml", "cpp", "pycon", "python", "js"}
# How a line of an `sh` block may begin. These take minutes, or are the tests themselves.
BUILDING = re.compile(
    r"(\w+=\S+ )*(scripts/(?!run)|(\.ci|bench|build|fuzz)/|(cd|cmake|npm|pip|python3 -m venv) )"
)
REPOSITORY_PATH = re.compile(r"(?<![\w/.])(?:scripts|\.ci|bench|fuzz|tests)/[\w/.-]*\w")

each_page = pytest.mark.parametrize("page", PAGES, ids=str)


def anchors(page):
    """As GitHub makes them from the headings."""
    found = []
    for token, inline in zip(page.tokens, page.tokens[1:], strict=False):
        if token.type == "heading_open":
            title = "".join(child.content for child in inline.children)
            found.append(re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-"))
    return found


def local_links(page):
    for target in page.targets("href") + page.targets("src"):
        url = urlsplit(target)
        if not url.scheme:
            path = page.path.parent / unquote(url.path) if url.path else page.path
            yield path.resolve(), unquote(url.fragment)


@each_page
def test_every_block_is_of_a_kind_that_is_tested(page):
    for block in page.blocks:
        assert block.file or block.language in RUN | {"sh", "diagram"}, (
            f"{page}:{block.line}: see pages.py"
        )


@each_page
def test_a_listed_file_is_a_true_copy_or_is_used_by_an_example(page):
    for block in page.blocks:
        if not block.file:
            continue
        if block.file.startswith("examples/"):
            assert block.text == (ROOT / block.file).read_text(encoding="utf-8")
        else:
            # A file in a folder is used through that folder's name.
            name = block.file.split("/")[0]
            users = [other for other in page.blocks if other.language in RUN and not other.file]
            assert any(name in other.text for other in users), f"{page}: nothing reads {name}"


@each_page
def test_a_shell_block_only_builds_and_names_scripts_that_exist(page):
    for block in page.examples("sh"):
        subprocess.run(["bash", "-n"], input=block.text, encoding="utf-8", check=True)
        for line in block.text.replace("\\\n", "").splitlines():
            assert BUILDING.match(line), f"{page}:{block.line}: put `{line}` in a console block"
            for path in REPOSITORY_PATH.findall(line):
                assert (ROOT / path).exists(), f"{page}:{block.line}: there is no {path}"


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in local_links(page):
        assert path.exists(), f"{page}: there is no {path}"
        assert not anchor or anchor in anchors(Page(path)), f"{page}: {path.name} has no #{anchor}"


def test_the_index_lists_every_page():
    index = Page(ROOT / "docs/README.md")
    listed = {path for path, _ in local_links(index)} | {index.path}
    assert set(ROOT.glob("docs/*.md")) <= listed


def test_every_picture_is_shown():
    shown = {path for page in PAGES for path, _ in local_links(page)}
    assert set(ROOT.glob("docs/images/*")) <= shown


def test_the_headers_cite_pages_that_exist():
    for header in ROOT.glob("include/**/*.hpp"):
        for page in re.findall(r"docs/[\w.-]*\w", header.read_text(encoding="utf-8")):
            assert (ROOT / page).exists(), f"{header} cites {page}"
