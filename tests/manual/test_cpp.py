"""Builds the manual's C++ against the package that CMAKE_PREFIX_PATH finds, and runs it."""

import re
import subprocess
from pathlib import Path

import pytest
from pages import pages_with

CPP_PAGES = pages_with("cpp")
INCLUDE = re.compile(r"^#include.*$", re.MULTILINE)
HEADERS = ["cassert", "iostream", "leewave/io.hpp", "leewave/leewave.hpp"]


def source():
    """One program for all pages, so that the headers are compiled once. Its argument picks one.

    Each block sees the names of those before it on its page, and may declare them again.
    """
    lines = [f"#include <{header}>" for header in HEADERS]
    body = ["int main(int, char** argv) {"]
    for page in CPP_PAGES:
        blocks = page.examples("cpp")
        body.append(f'if (std::string_view{{argv[1]}} == "{page}")')
        for block in blocks:
            lines += INCLUDE.findall(block.text)
            body += ["{", f'#line {block.line} "{page}"', INCLUDE.sub("", block.text)]
        body += ["return 0;", "}" * len(blocks)]
    return "\n".join([*lines, *body, "return 1;", "}"])


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    build = tmp_path_factory.mktemp("cpp")
    (build / "examples.cpp").write_text(source(), encoding="utf-8")
    subprocess.run(["cmake", "-S", Path(__file__).parent, "-B", build], check=True)
    subprocess.run(["cmake", "--build", build], check=True)
    return build / "examples"


@pytest.mark.parametrize("page", CPP_PAGES, ids=str)
def test_the_assertions_hold(page, folder, program):
    subprocess.run([program, str(page)], cwd=folder, check=True)
