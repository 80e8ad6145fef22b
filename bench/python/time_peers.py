"""Times the Python package beside its peers on PyPI, each used in its fastest way.

A peer's function takes the cost of each cell, with 0 for walls, does all that can be done ahead of
time, and returns the query to be timed. With eight moves the peers all let a diagonal pass between
two walls, so Leewave is told to as well.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import dijkstra3d
import numpy as np
import pyastar2d
import scipy.sparse
import skimage.graph
import tcod.path
from contest import Array, Contender, Contest, MapInput, each, follow_plan, sum_reached
from plain import Cell

import leewave as lw

STRAIGHT, DIAGONAL = 2378, 3363  # tcod needs integers; this is √2 to within 5e-8


class Query(NamedTuple):
    run: Callable[..., Any]
    read: Callable[[Any], float] = sum_reached


def steps_in(cells: Array) -> float:
    return len(cells) - 1


def tcod_field(cost: Array, moves: int) -> Query:
    straight, diagonal = (STRAIGHT, DIAGONAL) if moves == 8 else (1, None)

    def run(source: Cell) -> object:
        field = tcod.path.maxarray(cost.shape, dtype=np.int32)
        field[source] = 0
        return tcod.path.dijkstra2d(field, cost, straight, diagonal, out=field)

    return Query(run, lambda field: sum_reached(field) / straight)


def skimage_field(cost: Array, moves: int) -> Query:
    weights = np.where(cost > 0, cost, np.inf)
    kind = skimage.graph.MCP_Geometric if moves == 8 else skimage.graph.MCP
    search = kind(weights, fully_connected=moves == 8)
    # MCP counts the cost of the source too.
    return Query(
        lambda source: search.find_costs([source])[0],
        lambda field: sum_reached(field - field.min()),
    )


def scipy_field(cost: Array) -> Query:
    index = np.arange(cost.size).reshape(cost.shape)
    first = np.concatenate([index[:-1].ravel(), index[:, :-1].ravel()])
    second = np.concatenate([index[1:].ravel(), index[:, 1:].ravel()])
    tails, heads = np.concatenate([first, second]), np.concatenate([second, first])
    flat = cost.ravel().astype(float)
    keep = flat[tails] * flat[heads] > 0
    edges = (tails[keep].astype(np.int32), heads[keep].astype(np.int32))
    graph = scipy.sparse.csr_matrix((flat[heads[keep]], edges), (cost.size, cost.size))
    return Query(lambda source: scipy.sparse.csgraph.dijkstra(graph, indices=index[source]))


def dijkstra3d_field(cost: Array, moves: int) -> Query:
    # Its arrays are column-major, so it gets the transpose, which it need not copy.
    if moves == 8:
        passable = (cost > 0).T
        return Query(lambda at: dijkstra3d.euclidean_distance_field(passable, at[::-1]))
    weights = np.where(cost > 0, cost, np.inf).astype(np.float32).T
    return Query(lambda at: dijkstra3d.distance_field(weights, at[::-1], connectivity=4))


def pyastar2d_path(cost: Array) -> Query:
    weights = np.where(cost > 0, cost, np.inf).astype(np.float32)
    return Query(lambda start, goal: pyastar2d.astar_path(weights, start, goal), steps_in)


def tcod_path(cost: Array) -> Query:
    graph = tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0)

    def run(start: Cell, goal: Cell) -> object:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    return Query(run, steps_in)


def map_contests(area: MapInput) -> dict[str, Contest]:
    def fields(grid: lw.Grid, cost: Array, **more: Query) -> Contest:
        def timed(query: Query) -> Contender:
            return each(query.run, area.sources, read=query.read)

        peers = more | {
            "tcod": tcod_field(cost, grid.moves),
            "dijkstra3d": dijkstra3d_field(cost, grid.moves),
            "scikit-image": skimage_field(cost, grid.moves),
        }
        rivals = {name: timed(query) for name, query in peers.items()}
        return Contest(len(area.sources), timed(Query(grid.field)), rivals)

    def paths(query: Query) -> Contender:
        return each(query.run, area.starts, area.goals, read=query.read)

    grid, unit = lw.Grid(passable=area.open), area.open.view(np.uint8)
    return {
        "field4": fields(grid, unit, SciPy=scipy_field(unit)),
        "field8": fields(lw.Grid(passable=area.open, moves=8, corners="squeeze"), unit),
        "field-costs": fields(
            lw.Grid(passable=area.open, cost=area.costs), area.costs, SciPy=scipy_field(area.costs)
        ),
        # Each turn of a roguelike: a new grid, and one field.
        "first-field": Contest(
            len(area.sources),
            each(lambda at: lw.Grid(passable=area.open).field(at), area.sources, read=sum_reached),
            {"tcod": each(tcod_field(unit, 4).run, area.sources, read=sum_reached)},
        ),
        "path4": Contest(
            len(area.starts),
            paths(Query(lambda start, goal: grid.path(start, goal).cells, steps_in)),
            {"tcod": paths(tcod_path(unit)), "pyastar2d": paths(pyastar2d_path(unit))},
        ),
    }


if __name__ == "__main__":
    follow_plan(map_contests)
