"""Runs the examples in the docstrings."""

import doctest
import pathlib
import re
import shutil

import numpy as np
import pytest

import leewave as lw

ROOT = pathlib.Path(__file__).parents[2]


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


def test_the_package_exports_all_of_the_extension():
    records = {"Change", "Flag", "Floor", "Pickup"}
    assert {name for name in dir(lw._core) if name[0] != "_"} | records == set(lw.__all__)


def test_everything_public_has_a_docstring():
    signature_only = re.compile(r"(\w+\(.*\) -> .*)?")
    assert not [name for name, text in DOCSTRINGS.items() if signature_only.fullmatch(text or "")]


@pytest.mark.parametrize("name", [name for name, text in DOCSTRINGS.items() if ">>>" in text])
def test_a_docstrings_examples_hold(name):
    names = {"lw": lw, "np": np, "pathlib": pathlib}
    session = doctest.DocTestParser().get_doctest(DOCSTRINGS[name], names, name, name, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert runner.run(session).failed == 0
