"""Runs the manual's Python with the `python` on PATH, which has Leewave and Dask installed."""

import subprocess

import pytest
from pages import pages_with


@pytest.mark.parametrize("page", pages_with("pycon"), ids=str)
def test_a_session_prints_what_the_page_shows(page, folder):
    session = folder / page.path.name
    session.write_text(page.in_place(page.examples("pycon")), encoding="utf-8")
    doctest = ["python", "-W", "error", "-m", "doctest", "-o", "ELLIPSIS"]
    subprocess.run([*doctest, session.name], cwd=folder, check=True)


@pytest.mark.parametrize("page", pages_with("python"), ids=str)
def test_each_program_succeeds(page, folder):
    for block in page.examples("python"):
        (folder / "program.py").write_text(page.in_place([block]), encoding="utf-8")
        subprocess.run(["python", "program.py"], cwd=folder, check=True)
