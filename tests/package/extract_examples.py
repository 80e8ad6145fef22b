"""Writes the `cpp` blocks of Markdown pages as programs: extract_examples.py FOLDER PAGE...

A block with a `main` is a program by itself. The other blocks of a page are the statements of one
program, in order; each sees the names of those before it and may declare them again. A block marked
`c++` is a fragment, and is left out. Prints the programs' names as a CMake list.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^```cpp\n(.*?)^```", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include.*$", re.MULTILINE)
HEADERS = ["cassert", "iostream", "leewave/io.hpp", "leewave/leewave.hpp"]


def programs(page: Path) -> Iterator[tuple[str, str]]:
    text = page.read_text(encoding="utf-8")
    includes = [f"#include <{header}>" for header in HEADERS]
    scopes = []
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(1)) + 1
        code = f'#line {line} "{page.as_posix()}"\n{block[1]}'
        if "int main(" in code:
            yield f"{page.stem}_{line}", code
        else:
            includes += INCLUDE.findall(code)
            scopes.append("{\n" + INCLUDE.sub("", code))
    if scopes:
        yield page.stem, "\n".join([*includes, "int main()", *scopes, "}" * len(scopes)])


def main(folder: Path, *pages: Path) -> None:
    found = {f"{name}_example": code for page in pages for name, code in programs(page)}
    for name, code in found.items():
        (folder / f"{name}.cpp").write_text(code, encoding="utf-8")
    print(";".join(found), end="")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
