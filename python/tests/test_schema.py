"""docs/level.schema.json and leewave.typing, against the reader of the JSON form."""

import itertools
import json
from pathlib import Path

import jsonschema
import pytest

import leewave as lw
from leewave.typing import CombinedMeaning, LevelForm

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs/level.schema.json").read_text())
is_valid = jsonschema.Draft202012Validator(SCHEMA).is_valid

WORDS = ["floor", "wall", "start", "exit", "ice", "fragile", "block"]
FIELDS = {
    **dict.fromkeys([*WORDS, "forced"], True),
    **{name: name for name in ["key", "lock", "portal", "needs", "switch", "gate", "plate"]},
    "count": 2,
    "cost": 1.5,
    "walls": ["up"],
    "one_way": "up",
    "conveyor": "left",
    "link": [0, 0],
    "sets": "on",
    "open_when": "off",
}


def is_read(form):
    try:
        lw.Level(**form)
    except ValueError:
        return False
    return True


def test_the_schema_takes_the_meanings_that_the_reader_takes():
    pairs = itertools.combinations_with_replacement(FIELDS.items(), 2)
    wrong = [{name: value} for name in FIELDS for value in (False, "", -1, [1], "north")]
    for meaning in [*WORDS, "ignore", "gate", *map(dict, pairs), *wrong]:
        form = {"grid": [".?"], "legend": {"?": meaning}}
        assert is_valid(form) == is_read(form), meaning


@pytest.mark.parametrize(
    "change",
    [{}, {"origin": [-3, 2]}, {"name": ""}, {"size": [0, 1]}, {"at": [-1, 0]}, {"depth": 1}],
)
def test_the_schema_takes_the_floors_that_the_reader_takes(change):
    form = {"grid": ["@$"], "floors": [{"name": "hall", "at": [0, 0], "size": [1, 2], **change}]}
    assert is_valid(form) == is_read(form)


def test_the_typed_dicts_have_the_fields_of_the_schema():
    combined = SCHEMA["$defs"]["meaning"]["oneOf"][-1]["properties"]
    assert set(CombinedMeaning.__annotations__) == {*combined, "wall"} == set(FIELDS)
    assert {*LevelForm.__annotations__, "$schema"} == set(SCHEMA["properties"])


def test_levels_with_every_rule_are_valid_as_given_and_as_written(known_levels):
    for case in known_levels("mechanics")[::4]:
        assert is_valid(case["level"]), case["name"]
        assert is_valid(json.loads(lw.Level(**case["level"]).to_json())), case["name"]
