import json

import numpy as np
import pytest
from oracle import dijkstra

import leewave as lw


def exhaustive_cost(rows):
    """The cheapest way to pick up every key, by a search over (cell, keys held)."""
    symbols = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}

    def steps(state):
        (row, col), held = state
        for to in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
            symbol = symbols.get(to, "#")
            if symbol != "#" and (not symbol.isupper() or symbol.lower() in held):
                yield (to, held | {symbol} if symbol.islower() else held), 1

    [start] = [cell for cell, symbol in symbols.items() if symbol == "@"]
    keys = set(filter(str.islower, symbols.values()))
    reached = dijkstra([(0, (start, frozenset()))], steps)
    return min((cost for (_, held), cost in reached.items() if held == keys), default=None)


def random_rows(seed):
    rng = np.random.default_rng(seed)
    symbols = rng.choice([".", "#"], 63, p=[0.75, 0.25])
    symbols[:9] = list("@abcdABCD")
    return ["".join(row) for row in rng.permutation(symbols).reshape(7, 9)]


def hall(keys):
    """A level whose best route takes far too long to prove."""
    cells = np.random.default_rng(1).permutation(9000)[:keys]
    objects = [{"at": divmod(cell, 99), "is": {"key": "k"}} for cell in cells]
    return lw.Level(["." * 99] * 98 + ["@" + "." * 98], objects=objects)


@pytest.mark.parametrize(
    ("rows", "cost"),
    [
        (["@.a..", "###.#", "b.A.B"], 8),
        (["@..aA", "..B#.", "....b"], 6),
        (["@aA"], 1),
        (["@..c.", "BD.#C", "a.Adb"], 16),
    ],
)
def test_a_route_has_a_step_for_each_move(rows, cost):
    route = lw.solve(lw.Level(rows))
    assert route
    assert (route.status, route.cost, route.lower_bound) == ("optimal", cost, cost)
    assert (len(route.steps), route.stopped_by) == (cost, None)
    assert [rows[row][col] for _, _, (row, col) in route.pickups] == route.keys


def test_routes_match_exhaustive_search_alone_and_in_a_batch():
    levels = [random_rows(seed) for seed in range(150)]
    routes = lw.solve_many(levels, threads=3)
    assert routes == [lw.solve(rows) for rows in levels]
    assert [route.cost for route in routes] == [exhaustive_cost(rows) for rows in levels]
    assert [report.solvable for report in lw.check_many(levels)] == [bool(r) for r in routes]
    for rows, route in zip(levels, routes, strict=True):
        assert bool(lw.replay(rows, route.steps)) == bool(route)


@pytest.mark.parametrize("name", ["puzzles", "rules", "mechanics", "large", "zelda"])
def test_levels_with_known_answers(known_levels, name):
    for case in known_levels(name):
        level = lw.Level(**case["level"])
        if "cost" in case:
            route = lw.solve(level, time_limit=np.inf)
            assert route.cost == case["cost"], case["name"]
            assert not route or lw.replay(level, route.steps).cost == route.cost
        if case.get("softlock") is not None:
            assert (lw.check(level).softlock is not None) == case["softlock"], case["name"]


def test_a_level_comes_as_rows_text_an_array_or_a_form():
    rows = ["@~a", "..."]
    legend = {"~": {"cost": np.int64(9)}}
    levels = [
        lw.Level(rows, legend=legend),
        lw.Level("\r\n  @~a\r\n  ...\r\n", legend=legend),
        lw.Level(np.array([list(row) for row in rows]), legend=legend),
        lw.Level([row + "\r\n" for row in rows], legend=legend),
        lw.Level("@.a\n...", objects=[{"at": (0, 1), "is": "wall"}]),
        lw.Level(**json.loads(lw.Level(rows, legend=legend).to_json())),
        {"grid": rows, "legend": legend},
    ]
    assert [route.cost for route in lw.solve_many(levels)] == [4] * len(levels)


def test_a_level_lists_what_stands_in_it():
    level = lw.Level(
        ["@a.$", "@..."], objects=[{"at": (0, 2), "size": (2, 1), "is": {"lock": "a"}}]
    )
    assert (level.shape, level.goal, level.rows) == ((2, 4), "exit", ["@a.$", "@..."])
    assert (level.starts, level.exits) == ([(0, 0), (1, 0)], [(0, 3)])
    assert (level.keys, level.doors) == ([("a", (0, 1))], [("a", [(0, 2), (1, 2)])])
    assert level.grid().path((0, 0), (0, 3)).status == "unreachable"
    assert level.grid(moves=8, open_locks=True).path((0, 0), (0, 3)).cost == 3


def test_the_goal_and_the_moves_can_be_chosen():
    rows = ["a@.", "..$"]
    assert [lw.solve(rows, goal=goal).cost for goal in ("keys", "exit", "keys+exit")] == [1, 2, 4]
    assert lw.solve(rows, moves=8).cost == pytest.approx(2**0.5)
    assert lw.check(["a#@$"])
    assert not lw.check(["a#@$"], goal="keys")
    assert lw.check(["a#@$"], strict=True).status == "unreachable"


@pytest.mark.parametrize(("rows", "words"), [(["@.#a"], "key a"), (["@Aa"], "behind")])
def test_an_unsolvable_level_comes_with_the_reason(rows, words):
    route, report = lw.solve(rows), lw.check(rows)
    assert (bool(route), route.status, route.cost, route.steps) == (False, "unsolvable", None, [])
    assert (bool(report), report.solvable, report.complete) == (False, False, True)
    assert report.unreachable_keys == [(0, len(rows[0]) - 1)]
    assert words in report.reasons[0]
    assert report.reasons[0] in str(report)


def test_a_wide_door_costs_one_key():
    door = {"at": [0, 2], "size": [1, 2], "is": {"lock": "k"}}
    assert lw.solve(lw.Level(["@k..$"], objects=[door], consumable={"k"})).cost == 4
    assert not lw.solve(lw.Level(["@kKK$"], consumable={"k"}))


def test_a_softlock_comes_with_the_moves_that_cause_it():
    level = lw.Level([".K@kK$"], consumable=["k"])
    report = lw.check(level)
    assert (report.solvable, report.required_keys) == (True, ["k"])
    assert report.softlock["steps"] == report.softlock.steps
    played = lw.replay(level, report.softlock)
    assert (played.status, played.positions) == ("unfinished", [(0, 1)])


def test_a_report_gives_the_order_of_progress():
    stages = lw.check(["@aAbB$"]).stages
    assert [(stage.doors, stage.keys, stage.exits) for stage in stages] == [
        ([], [(0, 1)], []),
        ([(0, 2)], [(0, 3)], []),
        ([(0, 4)], [], [(0, 5)]),
    ]


@pytest.mark.parametrize(
    ("steps", "violation"),
    [("D", "wall"), ("U", "outside"), ([(0, 2)], "not_adjacent"), ([(1, 0, 1)], "no_such_agent")],
)
def test_replay_names_the_rule_that_a_step_breaks(steps, violation):
    played = lw.replay(["@.$", "#.."], steps)
    assert (bool(played), played.status, played.violation) == (False, "illegal", violation)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: lw.Level(["@.", "."]), ValueError, "row"),
        (lambda: lw.Level(["@%"]), ValueError, "'%'"),
        (lambda: lw.Level(["@a"], consumables=["a"]), ValueError, "consumables"),
        (lambda: lw.Level(["@a"], legend={"~": print}), TypeError, "JSON"),
        (lambda: lw.Level(["@a"], costs=[[1, 2]]), ValueError, "2 at 0,1, whose symbol is no cost"),
        (lambda: lw.Level(["@a"], costs=[[1]]), ValueError, "costs has 1"),
        (lambda: lw.Level(["@", "a"], costs=[[1, 1]]), ValueError, "2 rows"),
        (lambda: lw.Level(["~"], legend={"~": {"cost": 1}}, costs=[[-2]]), ValueError, "-2"),
        (lambda: lw.Level(None), TypeError, "grid"),
        (lambda: lw.Level([[1, 0]]), TypeError, "leewave.Grid"),
        (lambda: lw.Level("castle.txt"), ValueError, "leewave.load"),
        (lambda: lw.Level("levels/castle-2.txt"), ValueError, "'/'.*leewave.load"),
        (lambda: lw.Level(["@a"], legend={"~": {"cost": np.inf}}), ValueError, "wall"),
        (lambda: lw.solve(["@.."]), ValueError, "key|exit"),
        (lambda: lw.check(["@.."]), ValueError, "key|exit"),
        (lambda: lw.solve([".a"]), ValueError, "start"),
        (lambda: lw.solve("level.txt"), TypeError, "leewave.load"),
        (lambda: lw.solve(["@a"], goal="win"), ValueError, "win"),
        (lambda: lw.solve(["@a"], time_limit=0), ValueError, "time_limit"),
        (lambda: lw.solve(["@a"], progress=True), TypeError, "progress"),
        (lambda: lw.solve_many([["@a"], ["@%"]]), ValueError, r"levels\[1\]"),
        (lambda: lw.check_many([["@a"], ["@."]]), ValueError, "1"),
        (lambda: lw.replay(["@a"], [0, 1]), ValueError, "steps"),
    ],
)
def test_bad_input_is_an_error_and_never_a_pass(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_search_that_is_cut_short_says_so():
    level = hall(600)
    route = lw.solve(level, time_limit=0.3)
    assert (route.status in ("feasible", "unknown"), route.stopped_by) == (True, "time")
    assert not route or route.lower_bound < route.cost == lw.replay(level, route.steps).cost


def test_progress_is_reported_and_may_end_the_search():
    def give_up(progress):
        if progress.cost is not None and progress.lower_bound > 0:
            raise StopIteration(progress)

    with pytest.raises(StopIteration) as stop:
        lw.solve(hall(600), time_limit=np.inf, progress=give_up)
    assert 0 < stop.value.value.lower_bound <= stop.value.value.cost


def test_a_report_begins_with_its_summary():
    report = lw.check(["@Aa$"])
    assert "unsolvable" in report.summary
    assert str(report).startswith(report.summary)


def test_each_option_overrides_the_levels_own_movement_by_itself():
    level = lw.Level(["@#", ".$"], moves=8, diagonal="one", corners="cut")
    assert (level.moves, level.diagonal, level.corners) == (8, "one", "cut")
    assert lw.solve(level).cost == level.path().cost == level.grid().distance((0, 0), (1, 1)) == 1
    assert lw.solve(level, moves=4).cost == lw.solve(level, corners="never").cost == 2
    assert lw.solve(level, diagonal="sqrt2").cost == 2**0.5
    assert [route.cost for route in lw.solve_many([level, ["@#", ".$"]])] == [1, 2]
    assert lw.replay(level, "(DR)")
    assert not lw.replay(level, "(DR)", moves=4)


def test_a_legend_takes_thin_walls():
    level = lw.Level(["@$", ".."], legend={"$": {"exit": True, "walls": ["left"]}})
    assert lw.solve(level).cost == lw.solve(level, moves=8).cost == 3
    assert lw.replay(level, "R").violation == "thin_wall"


def test_a_key_on_a_door_opens_but_is_not_checked():
    level = lw.Level(["@A$"], objects=[{"at": [0, 1], "is": {"key": "a"}}])
    with pytest.raises(ValueError, match="the key a at 0,1 would erase the lock A at 0,1"):
        lw.check(level)
