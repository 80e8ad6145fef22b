"""Runs the manual's JavaScript under Node, with the package that is built in web/."""

import re
import subprocess

import pytest
from pages import ROOT, pages_with

RESULT = re.compile(r"^( *)(.*); // => (.*)$", re.MULTILINE)


@pytest.mark.parametrize("page", pages_with("js"), ids=str)
def test_expressions_have_the_values_in_their_comments(page, folder):
    code, checked = RESULT.subn(r"\1assert.deepEqual(\2, \3);", page.in_place(page.examples("js")))
    assert checked > 0
    assert "// =>" not in code, "a result goes on the line of its expression"

    (folder / "node_modules").mkdir()
    (folder / "node_modules/leewave").symlink_to(ROOT / "web")
    module = folder / "page.mjs"
    module.write_text(f'import assert from "node:assert/strict";{code}', encoding="utf-8")
    subprocess.run(["node", module], cwd=folder, check=True)
