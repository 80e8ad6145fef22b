import shutil

import pytest
from pages import ROOT


def pytest_addoption(parser):
    parser.addoption(
        "--redraw", action="store_true", help="replace docs/images by what the commands draw"
    )


@pytest.fixture
def folder(page, tmp_path):
    """Where a page's examples run: it has examples/, and the files that the page lists."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for block in page.blocks:
        if block.file:
            path = tmp_path / block.file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
    return tmp_path
