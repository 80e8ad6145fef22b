"""Each library's fastest way to a field or a path.

A function here takes the cost of each cell, with 0 for walls, does all that can be done ahead of
time, and returns the query to be timed. `read` turns the answer into distances, untimed. With eight
moves the peers all let a diagonal pass between two walls, so Leewave is told to as well.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import dijkstra3d
import numpy as np
import pyastar2d
import scipy.sparse
import skimage.graph
import tcod.path
from maps import Array

import leewave as lw

Cell = tuple[int, int]
STRAIGHT, DIAGONAL = 2378, 3363  # tcod needs integers; this is √2 to within 5e-8


class Query(NamedTuple):
    run: Callable[..., Any]
    read: Callable[[Any], Any]


def with_inf(field: Array) -> Array:
    return np.where(field == lw.UNREACHABLE, np.inf, field)


def leewave_grid(cost: Array, moves: int) -> lw.Grid:
    return lw.Grid(
        passable=cost > 0,
        cost=cost if cost.max() > 1 else None,
        moves=moves,
        corners="squeeze" if moves == 8 else "never",
    )


def leewave_field(cost: Array, moves: int) -> Query:
    return Query(leewave_grid(cost, moves).field, with_inf)


def tcod_field(cost: Array, moves: int) -> Query:
    straight, diagonal = (STRAIGHT, DIAGONAL) if moves == 8 else (1, None)

    def run(source: Cell) -> object:
        field = tcod.path.maxarray(cost.shape, dtype=np.int32)
        field[source] = 0
        return tcod.path.dijkstra2d(field, cost, straight, diagonal, out=field)

    return Query(run, lambda field: with_inf(field) / straight)


def skimage_field(cost: Array, moves: int) -> Query:
    weights = np.where(cost > 0, cost, np.inf)
    kind = skimage.graph.MCP_Geometric if moves == 8 else skimage.graph.MCP
    search = kind(weights, fully_connected=moves == 8)
    # MCP counts the cost of the source too.
    return Query(lambda source: search.find_costs([source])[0], lambda field: field - field.min())


def scipy_field(cost: Array, moves: int) -> Query:
    assert moves == 4
    index = np.arange(cost.size).reshape(cost.shape)
    first = np.concatenate([index[:-1].ravel(), index[:, :-1].ravel()])
    second = np.concatenate([index[1:].ravel(), index[:, 1:].ravel()])
    tails, heads = np.concatenate([first, second]), np.concatenate([second, first])
    flat = cost.ravel().astype(float)
    keep = flat[tails] * flat[heads] > 0
    edges = (tails[keep].astype(np.int32), heads[keep].astype(np.int32))
    graph = scipy.sparse.csr_matrix((flat[heads[keep]], edges), (cost.size, cost.size))
    return Query(
        lambda source: scipy.sparse.csgraph.dijkstra(graph, indices=index[source]),
        lambda field: field.reshape(cost.shape),
    )


def dijkstra3d_field(cost: Array, moves: int) -> Query:
    # Its arrays are column-major, so it gets the transpose, which it need not copy.
    if moves == 8:
        passable = (cost > 0).T
        return Query(
            lambda at: dijkstra3d.euclidean_distance_field(passable, at[::-1]), np.transpose
        )
    weights = np.where(cost > 0, cost, np.inf).astype(np.float32).T
    return Query(
        lambda at: dijkstra3d.distance_field(weights, at[::-1], connectivity=4), np.transpose
    )


def leewave_path(cost: Array, moves: int) -> Query:
    grid = leewave_grid(cost, moves)
    return Query(lambda start, goal: grid.path(start, goal).cells, len)


def pyastar2d_path(cost: Array, moves: int) -> Query:
    assert moves == 4
    weights = np.where(cost > 0, cost, np.inf).astype(np.float32)
    return Query(lambda start, goal: pyastar2d.astar_path(weights, start, goal), len)


def tcod_path(cost: Array, moves: int) -> Query:
    assert moves == 4
    graph = tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0)

    def run(start: Cell, goal: Cell) -> object:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    return Query(run, len)


Library = Callable[[Array, int], Query]

FIELDS: dict[str, Library] = {
    "leewave": leewave_field,
    "tcod": tcod_field,
    "dijkstra3d": dijkstra3d_field,
    "scikit-image": skimage_field,
}
PATHS: dict[str, Library] = {
    "leewave": leewave_path,
    "pyastar2d": pyastar2d_path,
    "tcod": tcod_path,
}
