"""The manual's pages, as blocks and links.

A block's first word says what tests it:

    console    test_console.py      commands after `$ `, each followed by what it prints
    yaml       test_console.py      a CI workflow, whose `run` steps must succeed
    cpp        test_cpp.py          statements; a page's blocks make one program
    pycon      test_python.py       one session for each page
    python     test_python.py       a whole program
    js         test_javascript.py   one module for each page; `EXPRESSION; // => VALUE` must hold
    sh         test_pages.py        commands that install, build or benchmark: checked, but not run
    diagram                         a drawing in characters

A block of any language with `file=NAME` after it is a file that the page's examples use. If the
repository has that file, the block must be a copy. In what is printed, `...` stands for any text.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Block:
    language: str
    file: str | None
    text: str
    # Of the text's first line, from 1.
    line: int


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self) -> str:
        return self.path.relative_to(ROOT).as_posix()

    @cached_property
    def tokens(self) -> list[Token]:
        return MarkdownIt().enable("table").parse(self.path.read_text(encoding="utf-8"))

    @cached_property
    def blocks(self) -> list[Block]:
        found = []
        for token in self.tokens:
            if token.type in ("fence", "code_block") and token.map:
                language, _, file = token.info.partition(" file=")
                found.append(Block(language, file or None, token.content, token.map[0] + 2))
        return found

    def examples(self, language: str) -> list[Block]:
        return [block for block in self.blocks if block.language == language and not block.file]

    def targets(self, attribute: str) -> list[str]:
        """Where the links (`href`) or the pictures (`src`) point."""
        inline = (child for token in self.tokens for child in token.children or [])
        return [str(child.attrs[attribute]) for child in inline if attribute in child.attrs]

    def in_place(self, blocks: list[Block]) -> str:
        """The blocks' text on the lines that it has in the page, for errors to name those."""
        text = ""
        for block in blocks:
            text += "\n" * (block.line - 1 - text.count("\n")) + block.text
        return text


# What users read. The notes for developers, such as bench/README.md, are no part of the manual.
PATTERNS = ("*.md", "docs/*.md", "web/README.md")
PAGES = [Page(path) for pattern in PATTERNS for path in sorted(ROOT.glob(pattern))]


def pages_with(*languages: str) -> list[Page]:
    return [page for page in PAGES if any(map(page.examples, languages))]
