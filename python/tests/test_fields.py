import math

import numpy as np
import pytest
from oracle import as_floats, assert_distances, pick, random_map

import leewave as lw


def random_options(seed, sources):
    rng = np.random.default_rng([seed, 1])
    values = [None, rng.integers(-20, 20, sources).tolist(), rng.uniform(-9, 9, sources).tolist()]
    return {"start_values": values[rng.integers(3)], "to_sources": bool(rng.integers(2))}


@pytest.mark.parametrize("seed", range(120))
def test_fields_and_ranges_match_dijkstra_under_any_mix_of_options(seed):
    model = random_map(seed)
    grid = model.grid()
    sources = pick(model.open_cells(), 1 + seed % 3, seed)
    options = random_options(seed, len(sources))
    expected = model.field(sources, **options)
    assert_distances(grid.field(sources, **options), expected)

    limit = 11.37
    near = expected <= limit
    assert_distances(grid.field(sources, limit=limit, **options), np.where(near, expected, np.inf))
    cells, distances = grid.range(sources, limit, **options)
    np.testing.assert_array_equal(cells, np.argwhere(near))
    assert_distances(distances, expected[near])


@pytest.mark.parametrize("seed", range(60))
def test_a_flow_field_leads_from_any_cell_to_its_nearest_source(seed):
    model = random_map(seed)
    sources = pick(model.open_cells(), 3, seed)
    options = random_options(seed, 3)
    flow = model.grid().flow(sources, **options)
    expected = model.field(sources, **options)
    assert_distances(flow.distances, expected)
    np.testing.assert_array_equal(flow.nearest < 0, expected == math.inf)
    for cell in pick(np.argwhere(expected < math.inf).tolist(), 8, seed):
        cell = tuple(cell)
        path, source = flow.path(cell), flow.nearest[cell]
        way = path.cells if options["to_sources"] else path.cells[::-1]
        assert (tuple(way[0]), tuple(way[-1])) == (cell, sources[source])
        start_value = (options["start_values"] or [0] * 3)[source]
        assert model.replay(path.cells) + start_value == pytest.approx(expected[cell], abs=1e-4)
        if lw.DIRECTIONS[flow.directions[cell]] not in ("portal", "none"):
            assert tuple(way[1] - way[0]) == tuple(lw.OFFSETS[flow.directions[cell]])


@pytest.mark.parametrize("seed", range(20))
def test_walking_downhill_reaches_a_source(seed):
    model = random_map(seed)
    sources = pick(model.open_cells(), 2, seed)
    field = as_floats(model.grid().field(sources, to_sources=True))
    for cell in model.open_cells():
        if field[cell] < math.inf and cell not in sources:
            assert min(field[to] for to, _ in model.steps(cell)) < field[cell]


def test_a_flow_fields_arrays_outlive_it_and_cannot_be_changed():
    distances = lw.Grid(passable=[[1, 1]]).flow((0, 0)).distances
    assert distances.tolist() == [[0, 1]]
    with pytest.raises(ValueError, match="read-only"):
        distances[0, 0] = 5


@pytest.mark.parametrize(
    ("options", "dtype"),
    [
        ({}, np.int32),
        ({"moves": 8}, np.float64),
        ({"moves": 8, "diagonal": "one"}, np.int32),
        ({"cost": np.full((1, 3), 2)}, np.int32),
        ({"cost": np.full((1, 3), 2, np.float32)}, np.float64),
    ],
)
def test_whole_distances_are_int32_and_others_float64(options, dtype):
    field = lw.Grid(passable=[[1, 1, 0]], **options).field((0, 0))
    assert field.dtype == dtype
    assert field[0, 2] == (np.iinfo(np.int32).max if dtype == np.int32 else np.inf)
    assert field.flags.owndata


def test_a_source_on_a_wall_or_none_at_all_is_an_error():
    grid = lw.Grid(passable=[[1, 0]])
    with pytest.raises(ValueError, match=r"source.*0,1.*wall"):
        grid.field((0, 1))
    with pytest.raises(ValueError, match="source"):
        grid.field([])


def test_distances_past_65535_are_exact_or_an_error():
    grid = lw.Grid(passable=np.ones((1, 70_000), bool))
    with pytest.raises(lw.Overflow):
        grid.field((0, 0), dtype=np.uint16)
    with pytest.raises(OverflowError):
        grid.fields([(0, 0)], out=np.empty((1, 1, 70_000), np.uint16))
    np.testing.assert_array_equal(grid.field((0, 0))[0], np.arange(70_000))


def test_costs_that_sum_past_int32_are_exact_or_an_error():
    grid = lw.Grid(cost=np.full((1, 5), 2**30))
    with pytest.raises(ValueError, match="fit"):
        grid.field((0, 0))
    assert grid.field((0, 0), dtype=np.int64)[0, 4] == 2**32
    with pytest.raises(ValueError, match="fit"):
        grid.distances((0, 0), (0, 4))
    assert grid.field((0, 0), dtype=float)[0, 4] == 2**32
    assert grid.path((0, 0), (0, 4)).cost == grid.distance((0, 0), (0, 4)) == 2**32


def test_fractions_are_never_rounded_into_an_integer_array():
    with pytest.raises(ValueError, match=r"int32.*fractional"):
        lw.Grid(passable=np.ones((2, 2)), moves=8).field((0, 0), dtype=np.int32)


def test_int64_holds_distances_past_32_bits():
    grid = lw.Grid(cost=np.array([[1, 10**14, 9]]))
    assert grid.field((0, 0), dtype="int64").tolist() == [[0, 10**14, 10**14 + 9]]
