import base64
import copy
import pickle

import numpy as np
import pytest
from oracle import pick, random_map

import leewave as lw


def again(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("seed", range(30))
def test_a_grid_keeps_every_option_and_the_costs_under_its_walls(seed):
    model = random_map(seed)
    [source] = pick(model.open_cells(), 1, seed)
    grid = model.grid()
    twin = again(grid)
    assert repr(twin) == repr(grid)
    for _ in range(2):
        np.testing.assert_array_equal(twin.field(source), grid.field(source))
        assert twin.field(source).dtype == grid.field(source).dtype
        for each in (grid, twin):
            each.set_open(np.argwhere(~model.passable))


def test_a_plain_grid_pickles_to_a_bit_for_each_cell():
    assert len(pickle.dumps(lw.Grid(passable=np.ones((400, 400))))) < 400 * 400 / 7


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_grid_is_its_own(clone):
    grid = lw.Grid(passable=[[1, 1]])
    clone(grid).set_open((0, 1), False)
    assert grid.is_open((0, 1))


def test_a_level_keeps_every_rule():
    level = lw.Level(
        ["@.k....>0#0.$", "......###.###"],
        legend={">": {"one_way": "right"}, "0": {"portal": "stairs"}},
        objects=[{"at": [0, 4], "size": [2, 1], "is": {"lock": "k"}}],
        consumable=["k"],
        goal="keys+exit",
    )
    assert again(level).to_json() == level.to_json()
    assert lw.solve(again(level)) == lw.solve(level)


def test_a_level_equals_its_pickled_copy_and_no_other(tmp_path):
    np.save(tmp_path / "hills.npy", np.arange(1, 31).reshape(5, 6) * 1.5)
    levels = [
        lw.Level(["@.$"]),
        lw.Level(["@a$"]),
        lw.Level(["@.$"], moves=8),
        lw.Level(["@.$"], legend={".": {"walls": ["left"]}}),
        lw.Level(["@.$"], objects=[{"at": [0, 1], "is": "wall"}]),
        lw.load(tmp_path / "hills.npy", costs=True),
    ]
    for i, twin in enumerate(again(levels)):
        assert [twin == level for level in levels] == [j == i for j in range(len(levels))]
        assert hash(twin) == hash(levels[i])
    assert levels[0] != ["@.$"]


def test_a_level_and_a_route_in_the_first_pickle_format_open_whole():
    stored = base64.b64decode(
        "gASV7wAAAAAAAACMDWxlZXdhdmUuX2NvcmWUjAVMZXZlbJSTlCmBlCiMWXsKICAiZ3JpZCI6IFsKICAgICJAQSQi"
        "CiAgXSwKICAib2JqZWN0cyI6IFsKICAgIHsiYXQiOiBbMCwgMV0sICJpcyI6IHsia2V5IjogImEifX0KICBdCn0K"
        "lIwEanNvbpSMAJRdlF2UXZROTkMAlHSUYmgAjAVSb3V0ZZSTlCmBlCiMB29wdGltYWyUR0AAAAAAAAAAR0AAAAAA"
        "AAAAXZQoSwBLAEsBh5RLAEsASwKHlGVdlIwBYZRhXZRLAUsASwBLAoaUh5RhTnSUYoaULg=="
    )
    level, route = pickle.loads(stored)
    assert level == lw.Level(["@A$"], objects=[{"at": [0, 1], "is": {"key": "a"}}])
    assert route == lw.solve(["@.a"])


def test_a_report_and_a_replay_in_the_first_pickle_format_open_whole():
    stored = base64.b64decode(
        "gASVwAAAAAAAAACMDWxlZXdhdmUuX2NvcmWUjAZSZXBvcnSUk5QpgZQojAZwYXNzZWSUiF2UTl2UXZRdlF2UXZRd"
        "lF2UaACMBVN0YWdllJOUKYGUKF2UXZRdlEsASwGGlGFLAnSUYmGITnSUYmgAjAZSZXBsYXmUk5QpgZQojAN3b26U"
        "Tl2USwBLAEsBh5RhRz/wAAAAAAAAXZRdlEsASwGGlGGMHndpbnMgaW4gMSBzdGVwLCBhdCBhIGNvc3Qgb2YgMZR0"
        "lGKGlC4="
    )
    report, played = pickle.loads(stored)
    assert (report, played) == (lw.check(["@$"]), lw.replay(["@$"], "R"))
    assert (report.allows_softlocks, played.changes) == (False, [])


def test_an_editors_map_in_the_first_pickle_format_keeps_its_guesses():
    stored = base64.b64decode(
        "gASV1wEAAAAAAACMDWxlZXdhdmUuX2NvcmWUjAVMZXZlbJSTlCmBlCiMznsKICAiZ3JpZCI6IFsKICAgICIjIyMj"
        "IyMjIiwKICAgICIjLi4uLi4jIiwKICAgICIjIyMjIyMjIgogIF0sCiAgIm9iamVjdHMiOiBbCiAgICB7ImF0Ijog"
        "WzEsIDVdLCAiaXMiOiAiZXhpdCIsICJsYWJlbCI6ICJUaGluZ3MvRXhpdCMyIn0sCiAgICB7ImF0IjogWzEsIDFd"
        "LCAiaXMiOiAic3RhcnQiLCAibGFiZWwiOiAiVGhpbmdzL1BsYXllciMxIn0KICBdCn0KlIwFdGlsZWSUjBF1bmtu"
        "b3duX2NsYXNzLnRteJRdlIwHcGF0aGxpYpSMCVBvc2l4UGF0aJSTlIwRdW5rbm93bl9jbGFzcy50bXiUhZRSlGFd"
        "lCiMCmNsYXNzIEV4aXSUjARleGl0lIaUjAxjbGFzcyBQbGF5ZXKUjAVzdGFydJSGlIwLbGF5ZXIgV2FsbHOUjAR3"
        "YWxslIaUZV2UjBBjbGFzcyBMb2NrZWREb29ylGFOTkMAlChdlIwQY2xhc3M6TG9ja2VkRG9vcpSJXZRLAUsDSwSH"
        "lGFdlIaUh5RhXZSJXZR0lHSUYi4="
    )
    with pytest.raises(lw.NeedsLegend, match="LockedDoor"):
        lw.check(pickle.loads(stored))


def test_a_pickled_map_still_asks_where_its_stairs_lead(tmp_path):
    things = "".join(
        f'<object id="{x + 1}" type="{name}" x="{x}" y="0" width="1" height="1"/>'
        for x, name in enumerate(["Player", "Stairs", "Wall", "Exit"])
    )
    size = 'width="4" height="1" tilewidth="1" tileheight="1"'
    (tmp_path / "a.tmx").write_text(f"<map {size}><objectgroup>{things}</objectgroup></map>")
    with pytest.raises(lw.NeedsLegend, match="Stairs"):
        lw.check(again(lw.load(tmp_path / "a.tmx")))


def test_pickups_have_names_and_still_unpack():
    [pickup] = again(lw.solve(["@.a"])).pickups
    assert (pickup.step, pickup.agent, pickup.cell) == pickup == (1, 0, (0, 2))
    assert isinstance(again(pickup), lw.Pickup)


def test_results_come_back_equal():
    grid, level = lw.Grid(passable=[[1, 1, 1, 0]]), lw.Level([".K@kK$"], consumable=["k"])
    results = [
        grid.path((0, 0), (0, 2)),
        grid.path((0, 0), (0, 3)),
        grid.tour((0, 1), [(0, 0), (0, 2)]),
        lw.solve(level),
        lw.solve(["@Aa"]),
        lw.check(level),
        lw.check(["@Aa"]),
        lw.replay(level, "RRR"),
        lw.replay(level, "LL"),
    ]
    for i, twin in enumerate(again(results)):
        assert [twin == result for result in results] == [j == i for j in range(len(results))]
        assert repr(twin) == repr(results[i])


def test_a_flow_field_still_knows_the_way():
    flow = lw.Grid(passable=[[1, 1, 0, 1]], portals=[[(0, 1), (0, 3)]]).flow((0, 0))
    twin = again(flow)
    assert twin.path((0, 3)).cells.tolist() == [[0, 3], [0, 1], [0, 0]]
    for name in ("distances", "directions", "nearest"):
        np.testing.assert_array_equal(getattr(twin, name), getattr(flow, name))


def test_functions_and_methods_pickle_so_that_a_pool_can_map_them():
    assert again(lw.solve) is lw.solve
    assert again(lw.Grid.path) is lw.Grid.path
    assert again(lw.Grid(passable=[[1, 1]]).field)((0, 0)).tolist() == [[0, 1]]


def test_overflow_pickles_so_that_a_worker_can_raise_it():
    assert isinstance(again(lw.Overflow("too far")), lw.Overflow)


def test_a_level_with_a_million_distinct_costs_keeps_each(tmp_path):
    costs = np.random.default_rng(1).uniform(1, 9, (1000, 1001))
    costs[3, 4] = 0
    np.save(tmp_path / "hills.npy", costs)
    grid = again(lw.load(tmp_path / "hills.npy", costs=True, zero="wall")).grid()
    np.testing.assert_array_equal(grid.costs() * grid.passable(), costs)
