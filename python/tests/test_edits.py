import math
import pickle

import numpy as np
import pytest
from oracle import ARROWS, assert_distances, pick, random_map

import leewave as lw


@pytest.mark.parametrize("seed", range(30))
def test_each_query_sees_the_edits_before_it(seed):
    model = random_map(seed, largest=24)
    grid, rng = model.grid(), np.random.default_rng(seed)
    model.cost = np.ones(grid.shape) if model.cost is None else model.cost.astype(float)
    for turn, cell in enumerate(pick(list(np.ndindex(grid.shape)), 10, seed)):
        match rng.integers(4):
            case 0:
                model.passable[cell] ^= True
                grid.set_open(cell, model.passable[cell])
            case 1:
                model.passable[cell], model.cost[cell] = True, rng.choice([0.25, 3, 700])
                grid.set_cost(cell, model.cost[cell])
            case 2:
                model.one_way[cell] = str(rng.choice(list(ARROWS)))
                grid.set_one_way(cell, model.one_way[cell])
            case 3:
                model.thin_walls[cell] = [*model.thin_walls.get(cell, []), "down"]
                grid.set_thin_wall(cell, "down")
        np.testing.assert_array_equal(grid.passable(), model.passable)
        if model.passable.any():
            start, goal = pick(model.open_cells(), 2, turn)
            expected = model.field([start])
            assert_distances(grid.field(start), expected)
            assert grid.distance(start, goal) == pytest.approx(expected[goal], rel=1e-6)
            assert grid.connected(start, goal) == (expected[goal] < math.inf)


def test_a_boxed_in_goal_can_be_reached_once_its_wall_opens():
    grid = lw.Grid(passable=np.ones((200, 200)))
    grid.set_open([(99, 100), (101, 100), (100, 99), (100, 101)], False)
    assert not any(grid.path((row, 0), (100, 100)) for row in range(50))
    grid.set_open((100, 99))
    assert grid.path((0, 0), (100, 100)).cost == 200


def test_earlier_results_and_the_callers_arrays_stay_as_they_were():
    passable = np.ones((1, 3), bool)
    grid = lw.Grid(passable=passable)
    path, field, copy = grid.path((0, 0), (0, 2)), grid.field((0, 0)), grid.copy()
    grid.set_open((0, 1), False)
    grid.field((0, 2))
    assert passable.all()
    passable[:] = False
    assert (len(path.cells), field.tolist()) == (3, [[0, 1, 2]])
    assert copy.distance((0, 0), (0, 2)) == 2


def test_an_edit_that_is_refused_changes_nothing():
    grid = lw.Grid(passable=[[1, 1]])
    with pytest.raises(ValueError, match=r"cells\[1\]"):
        grid.set_open([(0, 0), (0, 2)], False)
    with pytest.raises(ValueError, match="cost"):
        grid.set_cost([(0, 0), (0, 1)], 0)
    assert grid.field((0, 0)).tolist() == [[0, 1]]


def test_an_arrow_can_be_removed():
    grid = lw.Grid(passable=[[1, 1]], one_way={(0, 0): "left"})
    assert grid.one_way == {(0, 0): "left"}
    grid.set_one_way((0, 0), None)
    assert (grid.one_way, grid.distance((0, 0), (0, 1))) == ({}, 1)


def test_a_thin_wall_is_walked_around_both_ways_until_it_is_removed():
    grid = lw.Grid(passable=np.ones((2, 3)), thin_walls={(0, 1): ["left", "up"]})
    assert (grid.distance((0, 0), (0, 1)), grid.distance((0, 1), (0, 0))) == (3, 3)
    assert grid.thin_walls == {(0, 0): ["right"], (0, 1): ["up"]}
    grid.set_thin_wall((0, 0), "right", False)
    assert grid.distance((0, 0), (0, 1)) == 1
    with pytest.raises(ValueError, match="side is 'north'; give up, down, left or right"):
        grid.set_thin_wall((0, 0), ["right", "north"])
    assert grid.thin_walls == {(0, 1): ["up"]}
    with pytest.raises(TypeError, match="thin_walls must be a dict"):
        lw.Grid(passable=[[1]], thin_walls=[(0, 0)])


def test_each_cell_can_be_given_its_own_cost():
    grid, cells = lw.Grid(passable=np.ones((1, 4))), [(0, 1), (0, 2), (0, 3)]
    grid.set_cost(cells, np.array([2, 10**14, math.inf]))
    assert grid.field((0, 0), dtype=float).tolist() == [[0, 2, 10**14 + 2, math.inf]]
    with pytest.raises(ValueError, match="cost of cell 0,2 is 0"):
        grid.set_cost(cells, [5, 0, 5])
    with pytest.raises(ValueError, match=r"one for each of the 3 cells, but its shape is \(2,\)"):
        grid.set_cost(cells, [5, 5])
    assert grid.cost((0, 1)) == 2
    grid.set_cost(cells, np.float32(3))
    assert grid.distance((0, 0), (0, 3)) == 9


@pytest.mark.parametrize("moves", [4, 8])
def test_an_edit_that_is_undone_leaves_no_trace(moves):
    passable = np.random.default_rng(moves).random((70, 90)) > 0.1
    cells = [tuple(cell) for cell in np.argwhere(passable)[::300].tolist()]
    fresh, grid = (lw.Grid(passable=passable, moves=moves) for _ in range(2))
    for cost, arrow, wall in [(0.5, "up", True), (1, None, False)]:
        grid.set_cost(cells, cost)
        grid.set_one_way(cells, arrow)
        grid.set_thin_wall(cells, "left", wall)
        assert (grid == fresh) != wall
    assert (repr(grid), grid.field(cells).dtype) == (repr(fresh), fresh.field(cells).dtype)
    for other in (fresh, pickle.loads(pickle.dumps(grid))):
        for goal in cells:
            assert grid.path(cells[0], goal, form="smooth") == other.path(
                cells[0], goal, form="smooth"
            )


def test_a_robot_that_starts_too_near_a_wall_steps_clear_of_it():
    robot = lw.Grid(passable=np.ones((7, 9))).for_agent(radius=1.5)
    assert robot.path((0, 2), (1, 4)).status == "blocked_start"
    for grid in (robot, pickle.loads(pickle.dumps(robot))):
        path = grid.path((0, 2), (1, 4), closest=True)
        assert (path.status, path.cells.tolist()) == ("found", [[0, 2], [1, 2], [1, 3], [1, 4]])


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_a_square_agent_fits_where_its_square_is_open(size):
    passable = np.random.default_rng(size).random((37, 70)) > 0.04
    fits = np.zeros_like(passable)
    for row, col in np.ndindex(fits.shape):
        fits[row, col] = passable[row : row + size, col : col + size].sum() == size**2
    np.testing.assert_array_equal(lw.Grid(passable=passable).for_agent(size=size).passable(), fits)


@pytest.mark.parametrize("radius", [0.4, 0.5, 0.6, 0.8, 1.5, 2.9])
def test_a_round_agent_fits_where_no_wall_is_nearer_than_its_radius(radius):
    passable = np.random.default_rng(3).random((37, 70)) > 0.02
    walls = np.argwhere(~np.pad(passable, 1)) - 1
    fits = np.zeros_like(passable)
    for cell in np.ndindex(fits.shape):
        fits[cell] = np.hypot(*np.maximum(abs(walls - cell) - 0.5, 0).T).min() >= radius
    grid = lw.Grid(passable=passable).for_agent(radius=radius)
    np.testing.assert_array_equal(grid.passable(), fits)
