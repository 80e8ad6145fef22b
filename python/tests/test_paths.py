import itertools
import math

import numpy as np
import pytest
from oracle import ARROWS, WALLS_BESIDE, Map, assert_distances, pick, random_map, touches

import leewave as lw

MATRIX = """1111100111 0111110101 0010111001 1011101101 0001000101
            1011100110 0000100101 0111111100 1111100111 0010011001"""
PLAIN = {"one_way": {}, "portals": []}


@pytest.fixture
def maze():
    return lw.Grid(passable=[[int(digit) for digit in row] for row in MATRIX.split()])


@pytest.mark.parametrize(("goal", "cost"), [((1, 2), 3), ((7, 5), 12), ((9, 9), 18)])
def test_a_path_lists_every_cell(maze, goal, cost):
    path = maze.path((0, 0), goal)
    assert path
    assert (path.status, path.cost, path.cells.shape) == ("found", cost, (cost + 1, 2))
    assert path.cells[[0, -1]].tolist() == [[0, 0], list(goal)]


@pytest.mark.parametrize(
    ("start", "goal", "status"),
    [
        ((0, 0), (0, 9), "unreachable"),
        ((0, 0), (0, 5), "blocked_goal"),
        ((0, 5), (0, 0), "blocked_start"),
        ((0, 5), (0, 5), "blocked_start"),
    ],
)
def test_no_path_is_an_answer_with_a_status(maze, start, goal, status):
    path = maze.path(start, goal)
    assert not path
    assert (path.status, path.cost, path.cells.shape) == (status, None, (0, 2))
    assert maze.distance(start, goal) == math.inf
    assert maze.distances([start], [goal]).tolist() == [lw.UNREACHABLE]
    assert not maze.connected(start, goal)


def test_start_equal_to_goal_is_one_cell_at_no_cost(maze):
    path = maze.path((1, 1), (1, 1))
    assert (bool(path), path.cost, path.cells.tolist()) == (True, 0, [[1, 1]])


@pytest.mark.parametrize("shape", [(1, 70), (70, 1), (3, 40)])
def test_cells_are_row_then_column(shape):
    grid = lw.Grid(passable=np.ones(shape))
    far = (shape[0] - 1, shape[1] - 1)
    assert grid.path((0, 0), far).cost == sum(far)
    with pytest.raises(ValueError, match=r"goal.*outside.*(swap|column)"):
        grid.path((0, 0), far[::-1])


def test_a_path_may_fill_the_map():
    passable = np.ones((1000, 1000), bool)
    passable[1::4, :-1] = passable[3::4, 1:] = False
    path = lw.Grid(passable=passable).path((0, 0), (999, 0))
    assert len(path.cells) == passable.sum() == path.cost + 1


@pytest.mark.parametrize("seed", range(120))
def test_paths_match_dijkstra_under_any_mix_of_options(seed):
    model = random_map(seed)
    grid = model.grid()
    start, *goals = pick(model.open_cells(), 7, seed)
    expected = model.field([start])
    for goal in [*([goal] for goal in goals), goals]:
        best = min(expected[cell] for cell in goal)
        path = grid.path(start, goal)
        assert bool(path) == (best < math.inf)
        if path:
            assert tuple(path.cells[0]) == start
            assert tuple(path.cells[-1]) in goal
            assert [path.cost, model.replay(path.cells)] == pytest.approx([best, best], rel=1e-6)
    for goal in goals:
        assert grid.distance(start, goal) == pytest.approx(expected[goal], rel=1e-6)
        assert grid.connected(start, goal) == (expected[goal] < math.inf)


@pytest.mark.parametrize("corners", WALLS_BESIDE)
def test_every_corner_follows_its_rule(corners):
    arrows = [{}, *({cell: arrow} for cell in np.ndindex(2, 2) for arrow in ARROWS)]
    for bits, one_way in itertools.product(itertools.product([0, 1], repeat=4), arrows):
        model = Map(np.reshape(bits, (2, 2)), moves=8, corners=corners, one_way=one_way)
        for source in model.open_cells():
            assert_distances(model.grid().field(source), model.field([source]))


@pytest.mark.parametrize("diagonal", ["sqrt2", "one"])
def test_a_straight_run_does_not_wobble(diagonal):
    grid = lw.Grid(passable=np.ones((40, 40)), moves=8, diagonal=diagonal)
    assert set(grid.path((20, 1), (20, 38)).cells[:, 0]) == {20}
    assert set(grid.path((38, 20), (1, 20)).cells[:, 1]) == {20}


@pytest.mark.parametrize("seed", range(40))
def test_fewest_turns_matches_a_search_over_headings(seed):
    model = random_map(seed, largest=20, cost=None, portals=[])
    start, goal = pick(model.open_cells(), 2, seed)
    path = model.grid().path(start, goal, fewest_turns=True)
    assert bool(path) == (model.field([start])[goal] < math.inf)
    if path:
        turns = np.diff(path.cells, n=2, axis=0).any(axis=1).sum()
        assert turns == model.fewest_turns(start, goal)
        assert model.replay(path.cells) == pytest.approx(model.field([start])[goal])


@pytest.mark.parametrize("seed", range(40))
def test_closest_is_the_nearest_reachable_cell_and_then_the_cheapest(seed):
    model = random_map(seed, largest=20)
    [start] = pick(model.open_cells(), 1, seed)
    field = model.field([start])
    for goal in pick(list(np.ndindex(field.shape)), 6, seed):
        reached = np.argwhere(field < math.inf)
        gaps = ((reached - goal) ** 2).sum(axis=1)
        path = model.grid().path(start, goal, closest=True)
        assert path.status == ("found" if gaps.min() == 0 else "closest")
        assert ((path.cells[-1] - goal) ** 2).sum() == gaps.min()
        assert path.cost == pytest.approx(field[tuple(reached[gaps == gaps.min()].T)].min())


@pytest.mark.parametrize("seed", range(20))
def test_waypoints_are_the_ends_and_the_turns(seed):
    model = random_map(seed, portals=[])
    grid = model.grid()
    start, goal = pick(model.open_cells(), 2, seed)
    cells = grid.path(start, goal).cells
    keep = np.ones(len(cells), bool)
    keep[1:-1] = np.diff(cells, n=2, axis=0).any(axis=1)
    np.testing.assert_array_equal(grid.path(start, goal, form="waypoints").cells, cells[keep])


@pytest.mark.parametrize("seed", range(30))
def test_a_smooth_path_touches_no_wall(seed):
    model = random_map(seed, largest=25, cost=None, corners="never", **PLAIN)
    start, goal = pick(model.open_cells(), 2, seed)
    path = model.grid().path(start, goal, form="smooth")
    assert bool(path) == (model.field([start])[goal] < math.inf)
    walls = np.argwhere(~model.passable).tolist()
    for a, b in itertools.pairwise(path.cells.tolist()):
        assert not any(touches(a, b, wall) for wall in walls)


def test_options_that_cannot_work_together_are_refused_by_name():
    with pytest.raises(ValueError, match="smooth"):
        lw.Grid(cost=[[1, 2]]).path((0, 0), (0, 1), form="smooth")
    with pytest.raises(ValueError, match="corners"):
        lw.Grid(passable=[[1]], corners="cut")
    with pytest.raises(ValueError, match="diagonal"):
        lw.Grid(passable=[[1]], diagonal=1)


@pytest.mark.parametrize("seed", range(20))
def test_regions_are_the_sets_of_cells_that_reach_each_other(seed):
    model = random_map(seed, one_way={})
    labels = model.grid().regions()
    np.testing.assert_array_equal(labels == 0, ~model.passable)
    for cell in pick(model.open_cells(), 3, seed):
        np.testing.assert_array_equal(labels == labels[cell], model.field([cell]) < math.inf)


def test_a_distance_is_to_the_nearest_of_several_goals():
    assert lw.Grid(passable=[[1, 1, 1, 1, 0, 1]]).distance((0, 0), [(0, 5), (0, 3), (0, 2)]) == 2
