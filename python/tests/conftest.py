import json
import os
from pathlib import Path

import pytest


@pytest.fixture
def data():
    """The folder of real maps and of levels with known answers."""
    if not os.environ.get("LEEWAVE_DATA"):
        pytest.skip("set LEEWAVE_DATA to run the tests on real maps")
    return Path(os.environ["LEEWAVE_DATA"])


@pytest.fixture
def known_levels(data):
    def read(name):
        lines = (data / "levels" / f"{name}.jsonl").read_text().splitlines()
        return [json.loads(line) for line in lines]

    return read
