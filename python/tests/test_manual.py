"""Runs the examples in the docstrings, README.md and docs/."""

import doctest
import pathlib
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import leewave as lw

ROOT = pathlib.Path(__file__).parents[2]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    if BLOCK.search(page.read_text(encoding="utf-8"))
]


def public_objects():
    for name in lw.__all__:
        thing = getattr(lw, name)
        if callable(thing):
            yield name, thing
        if isinstance(thing, type):
            members = vars(thing).items()
            yield from ((f"{name}.{key}", value) for key, value in members if key[0] != "_")


DOCSTRINGS = {"leewave": lw.__doc__} | {name: thing.__doc__ for name, thing in public_objects()}


@pytest.fixture(autouse=True)
def in_a_folder_with_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def run_session(text, names, title, line=0):
    session = doctest.DocTestParser().get_doctest(text, names, title, title, line)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert runner.run(session, clear_globs=False).failed == 0
    names.update(session.globs)


def test_the_package_exports_all_of_the_extension():
    assert {name for name in dir(lw._core) if name[0] != "_"} == set(lw.__all__)


def test_everything_public_has_a_docstring():
    signature_only = re.compile(r"(\w+\(.*\) -> .*)?")
    assert not [name for name, text in DOCSTRINGS.items() if signature_only.fullmatch(text or "")]


@pytest.mark.parametrize("name", [name for name, text in DOCSTRINGS.items() if ">>>" in text])
def test_a_docstrings_examples_hold(name):
    run_session(DOCSTRINGS[name], {"lw": lw, "np": np, "pathlib": pathlib}, name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_hold(page):
    text, names = page.read_text(encoding="utf-8"), {"lw": lw, "np": np}
    for block in BLOCK.finditer(text):
        kind, code = block.groups()
        line = text.count("\n", 0, block.start(2))
        if kind == "pycon":
            run_session(code, names, str(page), line)
        elif "__main__" in code:  # a whole program, which may start processes
            pathlib.Path("program.py").write_text(code, encoding="utf-8")
            subprocess.run([sys.executable, "program.py"], check=True)
        else:
            exec(compile("\n" * line + code, page, "exec"), names)
