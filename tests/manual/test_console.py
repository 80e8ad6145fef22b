"""Runs the manual's commands with the `leewave` on PATH, and compares what they print and draw."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from pages import PAGES, ROOT, pages_with

# A command goes on past a line that ends in a backslash, and what it prints runs to the next one.
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
# performance.md's chart comes from a benchmark.
PICTURED = [page for page in PAGES if page.targets("src") and page.path.name != "performance.md"]


def run(command, folder, last_status=0):
    return subprocess.run(
        ["bash", "-c", f"(exit {last_status}); {command}"],
        cwd=folder,
        # Nothing that is installed in the real home may stand in for what is being tested.
        env=os.environ | {"HOME": str(folder)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def matches(shown, printed):
    """Three dots on a line of their own stand for any lines, and within a line for any part of it.

    A longer row of dots, or dots beside a wall, are a map's floor.
    """
    wildcard = re.compile(r"(?<![^\s])\.\.\.(?![^\s])")
    lines = [
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, wildcard.split(line))) + r"\n"
        for line in shown.splitlines()
    ]
    return re.fullmatch("".join(lines), printed) is not None


def stand_in_for_the_script(checkout):
    """scripts/run builds the command and runs it. Here it is built already."""
    (checkout / "scripts").mkdir(parents=True)
    (checkout / "scripts/run").symlink_to(shutil.which("leewave"))


def run_session(page, folder):
    stand_in_for_the_script(folder)
    status = 0
    for block in page.examples("console"):
        assert block.text.startswith("$ "), f"{page}:{block.line}: a block begins with a command"
        for command, shown in COMMAND.findall(block.text):
            done = run(command, folder, status)
            status = done.returncode
            place = f"{page}:{block.line}: `{command}` printed\n{done.stdout}"
            assert matches(shown, done.stdout), place
            assert status == 0 or shown.strip() not in ("", "..."), place


def run_workflows(page, folder):
    stand_in_for_the_script(folder / "leewave")
    for block in page.examples("yaml"):
        jobs = yaml.safe_load(block.text)["jobs"].values()
        commands = [step["run"] for job in jobs for step in job["steps"] if "run" in step]
        assert commands
        for command in commands:
            done = run(command, folder)
            assert done.returncode == 0, done.stdout


def drawing(path):
    """Without any embedded image, whose bytes depend on the system's zlib."""
    return re.sub(r"base64,[^\"]*", "", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", dict.fromkeys(pages_with("console", "yaml") + PICTURED), ids=str)
def test_commands_print_and_draw_what_the_page_shows(page, folder, request):
    run_session(page, folder)
    run_workflows(page, folder)
    for target in page.targets("src") if page in PICTURED else []:
        drawn, shown = folder / Path(target).name, page.path.parent / target
        assert drawn.exists(), f"no command on {page} draws {target}"
        if request.config.getoption("--redraw"):
            shutil.copyfile(drawn, shown)
        is_current = drawing(drawn) == drawing(shown)
        assert is_current, f"{shown.relative_to(ROOT)} is out of date; --redraw renews it"


@pytest.mark.parametrize(
    ("shown", "printed", "same"),
    [
        ("a\n", "a\nb\n", False),
        ("a\n...\n", "a\nb\nc\n", True),
        ("took ... ms\n", "took 3.5 ms\n", True),
        ("took ...\n", "took 3\nmore\n", False),
        ("#...#\n", "#***#\n", False),
        ("", "a\n", False),
    ],
)
def test_only_three_dots_by_themselves_are_a_wildcard(shown, printed, same):
    assert matches(shown, printed) == same
