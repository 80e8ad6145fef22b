"""Times the features through the Python package."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from contest import Contender, Contest, Entry, MapInput, each, follow_plan, sum_reached
from plain import Cell, PlainMap, collect_keys, has_softlock, read_mask

import leewave as lw

RANGE_LIMIT = 8


def first(result: tuple[float, object]) -> float:
    return result[0]


def our_path(grid: lw.Grid, start: Cell, goal: Cell) -> tuple[float | None, object]:
    path = grid.path(start, goal)
    return path.cost, path.cells


def plain_distance(plain: PlainMap, search: Callable[..., Any], start: Cell, goal: Cell) -> float:
    return float(search(start, goal)[plain.index(goal)])


def plain_path(
    plain: PlainMap, search: Callable[..., Any], start: Cell, goal: Cell
) -> tuple[float, object]:
    return search(start, goal)[plain.index(goal)], plain.path_to(goal)


def searches(area: MapInput, rules: str, grid: lw.Grid, plain: PlainMap) -> dict[str, Contest]:
    """Fields, distances and paths, under the rules that `rules` names."""
    flood = partial(plain.field, equal_steps=rules == "4")

    def pairs(ours: Any, theirs: Any, goals: list[Cell], read: Any) -> Contest:
        own = plain.unused() if goals is area.nearby else plain
        ways: dict[str, Callable[..., Any]] = {"plain A*": own.heap_search}
        if rules == "4":
            ways["plain queue"] = own.queue_search
        rivals = {
            name: each(partial(theirs, own, search), area.starts, goals, read=read)
            for name, search in ways.items()
        }
        return Contest(len(goals), each(ours, area.starts, goals, read=read), rivals)

    return {
        f"field{rules}": Contest(
            len(area.sources),
            each(grid.field, area.sources, read=sum_reached),
            {"plain": each(flood, area.sources, read=sum_reached)},
        ),
        f"distance{rules}": pairs(grid.distance, plain_distance, area.goals, float),
        f"path{rules}": pairs(partial(our_path, grid), plain_path, area.goals, first),
        f"short-path{rules}": pairs(partial(our_path, grid), plain_path, area.nearby, first),
    }


def batches(area: MapInput, grid: lw.Grid, plain: PlainMap) -> dict[str, Contest]:
    starts, goals = np.array(area.starts), np.array(area.goals)
    masks = np.repeat([area.open], len(area.sources), axis=0)
    flood = {"plain": each(plain.field, area.sources, read=sum_reached)}
    pair = each(partial(plain_distance, plain, plain.queue_search), area.starts, area.goals)
    pairs = Contender(lambda n: grid.distances(starts[:n], goals[:n], threads=1).tolist())

    def fields(run: Callable[[int], Any]) -> Contest:
        return Contest(len(area.sources), Contender(run, sum_reached), flood)

    flow = each(grid.flow, area.sources, read=lambda found: sum_reached(found.distances))
    return {
        "pairs": Contest(len(starts), pairs, {"plain": pair}),
        "fields": fields(lambda n: grid.fields(starts[:n], threads=1)),
        "stack": fields(lambda n: lw.fields(passable=masks[:n], sources=starts[:n], threads=1)),
        "flow": Contest(len(area.sources), flow, flood),
    }


def other_queries(area: MapInput, grid: lw.Grid, plain: PlainMap) -> dict[str, Contest]:
    def contest(ours: Any, theirs: Any, *columns: list[Any], read: Any = float) -> Contest:
        rival = each(theirs, *columns, read=read)
        return Contest(len(columns[0]), each(ours, *columns, read=read), {"plain": rival})

    def our_edit(start: Cell, goal: Cell, door: Cell) -> object:
        for is_open in (False, True):
            grid.set_open(door, is_open)
        return our_path(grid, start, goal)

    near = plain.unused()

    def plain_edit(start: Cell, goal: Cell, door: Cell) -> object:
        for is_open in (False, True):
            near.costs[near.index(door)] = is_open
        return plain_path(near, near.queue_search, start, goal)

    def plain_range(start: Cell) -> list[int]:
        near.queue_search(start, limit=RANGE_LIMIT)
        return near.reached

    return {
        "first-path": contest(
            lambda start, goal: our_path(lw.Grid(passable=area.open), start, goal),
            partial(plain_path, plain, plain.queue_search),
            area.starts,
            area.goals,
            read=first,
        ),
        "edit": contest(our_edit, plain_edit, area.starts, area.nearby, area.goals, read=first),
        "range": contest(
            lambda start: grid.range(start, RANGE_LIMIT)[0], plain_range, area.starts, read=len
        ),
        "regions": Contest(
            1,
            each(lw.Grid.regions, [grid], read=np.max),
            {"plain": each(PlainMap.count_regions, [plain])},
        ),
        "tour": contest(
            lambda start, stops: grid.tour(start, stops).cost,
            plain.tour_cost,
            area.starts[:1],
            [area.goals[:8]],
        ),
    }


def input_and_output(area: MapInput, grid: lw.Grid) -> dict[str, Contest]:
    def count_open(built: lw.Grid) -> float:
        return float(built.passable().sum())

    def picture(encode: Callable[[lw.Picture], object]) -> Contest:
        fields = [grid.field(area.starts[0])]
        return Contest(1, each(lambda it: encode(lw.draw(grid, it)), fields, read=lambda _: None))

    files = [f"{area.file}.txt"]
    return {
        "build": Contest(
            1, each(lambda mask: lw.Grid(passable=mask), [area.open], read=count_open)
        ),
        "load": Contest(
            1,
            each(lambda file: lw.load(file).grid(), files, read=count_open),
            {"plain": each(read_mask, files, read=sum_reached)},
        ),
        "png": picture(lw.Picture.png),
        "svg": picture(lw.Picture.svg),
    }


def map_contests(area: MapInput) -> dict[str, Contest]:
    grid, mask = lw.Grid(passable=area.open), area.open.tolist()
    plain = PlainMap(mask)
    weighted = lw.Grid(passable=area.open, cost=area.costs)
    return (
        searches(area, "4", grid, plain)
        | searches(area, "8", lw.Grid(passable=area.open, moves=8), PlainMap(mask, 8))
        | searches(area, "-costs", weighted, PlainMap(area.costs.tolist()))
        | batches(area, grid, plain)
        | other_queries(area, grid, plain)
        | input_and_output(area, grid)
    )


def level_contests(entry: Entry) -> dict[str, Contest]:
    form = json.loads(Path(f"{entry['file']}.json").read_text())
    levels, rows = [lw.Level(**form)], [form["grid"]]
    contests = {
        "parse": Contest(1, each(lw.Level, rows, read=lambda level: len(level.keys))),
        "solve": Contest(1, each(lw.solve, levels, read=lambda route: route.cost)),
        "check": Contest(1, each(lw.check, levels, read=lambda report: bool(report.softlock))),
    }
    if name := entry["plain"]:
        search = collect_keys if name == "solve" else has_softlock
        contests[name].rivals["plain"] = each(search, rows)
    return contests


if __name__ == "__main__":
    follow_plan(map_contests, level_contests)
