import numpy as np
import pytest
from oracle import Map, assert_distances, pick, random_map

import leewave as lw


def at_cells(fields, cells):
    return np.array([[field[cell] for cell in cells] for field in fields])


@pytest.mark.parametrize("seed", range(30))
def test_batches_on_one_grid_match_dijkstra_on_any_number_of_threads(seed):
    model = random_map(seed)
    grid = model.grid()
    points = pick(model.open_cells(), 4, seed)
    goals = pick(list(np.ndindex(grid.shape)), 5, seed)
    fields = np.array([model.field([point]) for point in points])
    matrix = at_cells(fields, goals)
    pairs = (np.repeat(points, len(goals), axis=0), np.tile(goals, (len(points), 1)))

    def answers(threads):
        return [
            grid.fields(points, threads=threads),
            grid.distance_matrix(points, goals, threads=threads),
            grid.distance_matrix(points, threads=threads),
            grid.distances(*pairs, threads=threads),
            grid.distances(points, goals[0], threads=threads),
        ]

    expected = [fields, matrix, at_cells(fields, points), matrix.ravel(), matrix[:, 0]]
    for one, many, right in zip(answers(1), answers(3), expected, strict=True):
        assert_distances(one, right)
        np.testing.assert_array_equal(one, many)


@pytest.mark.parametrize("shape", [(1, 1), (7, 5), (16, 16), (17, 16), (32, 32), (20, 33)])
@pytest.mark.parametrize("kind", ["passable", "walls", "uint16", "moves", "cost", "limit"])
def test_a_stack_of_maps_gets_a_field_for_each(shape, kind):
    rng = np.random.default_rng(shape)
    count = 19
    masks = rng.random((count, *shape)) > 0.3
    sources = rng.integers(shape, size=(count, 2))
    masks[np.arange(count), sources[:, 0], sources[:, 1]] = True
    costs = rng.integers(1, 9, masks.shape) if kind == "cost" else [None] * count
    moves = 8 if kind == "moves" else 4
    actual = lw.fields(
        **({"walls": ~masks} if kind == "walls" else {"passable": masks}),
        sources=sources,
        cost=costs if kind == "cost" else None,
        moves=moves,
        limit=6 if kind == "limit" else None,
        dtype=np.uint16 if kind == "uint16" else None,
    )
    maps = zip(masks, costs, sources, strict=True)
    expected = np.array([Map(mask, cost, moves).field([tuple(at)]) for mask, cost, at in maps])
    if kind == "limit":
        expected[expected > 6] = np.inf
    assert_distances(actual, expected)


def test_a_fault_in_a_stack_names_its_map():
    masks = np.ones((40, 4, 4), np.uint8)
    masks[31, 0, 0] = 0
    with pytest.raises(ValueError, match=r"31.*wall"):
        lw.fields(passable=masks, sources=(0, 0))
    masks[31, 0, 0], masks[33, 2, 1] = 1, 100
    with pytest.raises(ValueError, match=r"passable\[33, 2, 1\] is 100"):
        lw.fields(passable=masks, sources=(0, 0))


def test_empty_batches_give_empty_arrays():
    grid = lw.Grid(passable=np.ones((2, 3)))
    assert grid.distances([], []).shape == (0,)
    assert grid.distance_matrix([], [(0, 0)]).shape == (0, 1)
    assert grid.fields([]).shape == (0, 2, 3)
    assert lw.fields(passable=np.ones((0, 2, 3)), sources=[]).shape == (0, 2, 3)


def test_lists_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="2 starts but 3 goals"):
        lw.Grid(passable=[[1]]).distances([(0, 0)] * 2, [(0, 0)] * 3)
    with pytest.raises(ValueError, match="3 maps but 2 sources"):
        lw.fields(passable=np.ones((3, 1, 1)), sources=[(0, 0)] * 2)
