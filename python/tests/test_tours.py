import itertools
import math

import numpy as np
import pytest
from oracle import pick, random_map

import leewave as lw


@pytest.mark.parametrize("seed", range(40))
def test_a_tour_is_the_best_of_all_orders(seed):
    model = random_map(seed, largest=16)
    start, last, *waypoints = points = pick(model.open_cells(), 7, seed)
    end = [None, start, last][seed % 3]
    fields = {point: model.field([point]) for point in points}
    best = min(
        sum(fields[a][b] for a, b in itertools.pairwise([start, *order, end or order[-1]]))
        for order in itertools.permutations(waypoints)
    )
    tour = model.grid().tour(start, waypoints, end=end)
    assert tour.status == ("optimal" if best < math.inf else "unsolvable")
    if tour:
        assert [tour.cost, model.replay(tour.cells)] == pytest.approx([best, best], rel=1e-6)
        cells = list(map(tuple, tour.cells.tolist()))
        visits = [cells.index(waypoints[index]) for index in tour.order]
        assert (sorted(tour.order), sorted(visits)) == (list(range(5)), visits)
        assert (cells[0], cells[-1]) == (start, end or cells[visits[-1]])


def test_a_progress_callback_may_edit_the_grid_that_is_being_searched():
    grid = lw.Grid(passable=np.ones((100, 100)))
    waypoints = np.random.default_rng(1).integers(100, size=(600, 2))
    calls = []

    def close_everything(progress):
        grid.set_open(waypoints, False)
        calls.append(progress)
        if len(calls) == 3:
            raise StopIteration

    with pytest.raises(StopIteration):
        grid.tour((0, 0), waypoints, time_limit=np.inf, progress=close_everything)
    assert grid.tour((0, 0), waypoints).status == "unsolvable"
