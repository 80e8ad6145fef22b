"""Terrain that needs a key, links, switches, ice, conveyors, fragile floor, blocks and floors."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import leewave as lw

LEGEND = {
    "~": {"needs": "f"},
    "/": {"switch": "lamp"},
    "|": {"gate": "lamp"},
    "!": {"gate": "lamp", "open_when": "off"},
    "=": "ice",
    "<": {"conveyor": "left"},
    "%": "fragile",
    "o": "block",
    "_": {"plate": "weight"},
    "+": {"gate": "weight"},
}
FLOORS = [
    {"name": "hall", "at": [0, 0], "size": [1, 2]},
    {"name": "cellar", "at": [0, 3], "size": [1, 2], "origin": [7, -4]},
]


def level(*rows, **fields):
    return lw.Level(rows, legend=LEGEND, **fields)


def with_pit():
    pit = {"at": (0, 0), "is": {"link": np.array([0, 4]), "forced": True}}
    return level(".@$..", objects=[pit, {"at": (0, 3), "is": "wall"}], floors=FLOORS)


@pytest.mark.parametrize(
    ("rows", "cost"),
    [
        (["f@~$"], 4),
        (["/@|$"], 4),
        (["@/!$"], 5),
        (["@=.", "#$."], 4),
        (["@<$"], None),
        (["a%@A$"], None),
        (["@o_", "+##", "$##"], 4),
    ],
)
def test_each_rule_holds(rows, cost):
    assert lw.solve(level(*rows)).cost == cost


@pytest.mark.parametrize(
    ("row", "moves", "violation"),
    [
        ("@~$", "R", "needs"),
        ("@|$", "R", "gate"),
        ("@%.$", "RLR", "fragile"),
        ("@o$", "R", "block"),
        ("@=$", "RL", "dictated"),
    ],
)
def test_replay_names_the_rule_that_is_broken(row, moves, violation):
    assert lw.replay(level(row), moves).violation == violation


def test_replay_lists_what_each_step_changes():
    played = lw.replay(level("@/%o_", "|!+.$"), "RRR")
    assert sorted(played.changes) == [
        (0, "gate_opens", (1, 0), (1, 0)),
        (0, "gate_shuts", (1, 1), (1, 1)),
        (1, "floor_breaks", (0, 2), (0, 2)),
        lw.Change(step=2, event="block_moves", cell=(0, 3), to=(0, 4)),
        (2, "gate_opens", (1, 2), (1, 2)),
    ]
    as_json = json.dumps([change._asdict() for change in played.changes])
    assert json.loads(played.to_json())["changes"] == json.loads(as_json)
    assert pickle.loads(pickle.dumps(played)).changes == played.changes
    assert played != lw.replay(level("@....", "....$"), "RRR")


def test_a_level_lists_its_blocks_and_flags():
    loaded = {"at": (0, 4), "is": {"block": True, "plate": "weight"}}
    made = level("@/|o.+$", objects=[loaded])
    assert made.blocks == [(0, 3), (0, 4)]
    assert made.flags == [
        lw.Flag("lamp", switches=[(0, 1)], plates=[], gates=[(0, 2)], starts_on=False),
        lw.Flag("weight", switches=[], plates=[(0, 4)], gates=[(0, 5)], starts_on=True),
    ]


def test_floors_come_back_as_a_level_takes_them():
    floors = with_pit().floors
    assert floors == [lw.Floor("hall", (0, 0), (1, 2)), ("cellar", (0, 3), (1, 2), (7, -4))]
    assert level("@...$", floors=floors) == level("@...$", floors=FLOORS) != level("@...$")
    assert pickle.loads(pickle.dumps(with_pit())) == with_pit()


def test_a_softlock_on_a_floor_has_its_place_in_the_editor():
    softlock = json.loads(lw.check(with_pit()).to_json())["softlock"]
    assert softlock["steps"][-1] == [0, 0, 0]
    assert softlock["place"] == {"floor": "hall", "x": 0, "y": 0}
    ledge = {"at": (0, 4), "is": {"one_way": "right"}}
    report = lw.check(level("$.@..", objects=[ledge], floors=FLOORS))
    assert json.loads(report.to_json())["softlock"]["place"] == {"floor": "cellar", "x": -3, "y": 7}


def test_linked_maps_load_as_floors():
    hall = Path(__file__).parents[2] / "examples/tiled-dungeon/sound/hall.tmx"
    dungeon = lw.load(hall)
    assert [floor.name for floor in dungeon.floors] == ["hall", "cellar", "tower"]
    assert lw.check(dungeon)


def test_softlocks_can_be_allowed():
    levels = [with_pit(), level("@<$")]
    assert [report.status for report in lw.check_many(levels)] == ["softlock", "unsolvable"]
    allowed = lw.check_many(levels, allow_softlocks=True)
    assert [report.status for report in allowed] == ["passed", "unsolvable"]
    assert allowed[0] == lw.check(levels[0], allow_softlocks=True)
    assert pickle.loads(pickle.dumps(allowed[0])).allows_softlocks
    assert json.loads(allowed[0].to_json())["allows_softlocks"]
    assert lw.check(["@$"]) != lw.check(["@$"], allow_softlocks=True)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: level("@=$").grid(), ValueError, "ice"),
        (lambda: level("@f~$", consumable=["f"]), ValueError, "consumable|used up"),
        (lambda: lw.Level(["@>$"], legend={">": {"link": (5, 5)}}), ValueError, "outside"),
        (lambda: level("@$", floors=FLOORS), ValueError, "cellar"),
        (lambda: level("@$", floors=[{"name": "hall"}]), ValueError, "floors.*size"),
        (lambda: level("@$", floors=3), TypeError, "floors"),
        (lambda: level("@$").describe_place((0, 2)), ValueError, "outside"),
        (lambda: lw.check(["@$"], allow_softlocks="no"), TypeError, "allow_softlocks"),
    ],
)
def test_bad_input_is_an_error(call, error, message):
    with pytest.raises(error, match=message):
        call()
