import concurrent.futures
import multiprocessing
import pickle

import numpy as np
import pytest

import leewave as lw


@pytest.fixture(params=[{}, {"moves": 8}, {"moves": 8, "links": [((0, 0), (39, 49), 2)]}])
def grid(request):
    passable = np.random.default_rng(1).random((40, 50)) > 0.2
    return lw.Grid(passable=passable, **request.param)


CELLS = np.random.default_rng(2).integers(0, 40, (30, 2))


def test_an_index_answers_as_its_grid_does(grid):
    index = grid.index()
    expected = grid.distance_matrix(CELLS)
    assert index.distance_matrix(CELLS).dtype == expected.dtype
    assert np.array_equal(index.distance_matrix(CELLS), expected)
    assert np.array_equal(index.distances(CELLS[0], CELLS), expected[0])
    steps = index.next_steps(CELLS, CELLS[::-1])
    for start, goal, step in zip(CELLS, CELLS[::-1], steps, strict=True):
        assert index.distance(start, goal) == grid.distance(start, goal)
        assert index.path(start, goal).cost == grid.path(start, goal).cost
        assert (index.next_step(start, goal) or tuple(start)) == tuple(step)
    assert index.path(CELLS[0], CELLS[1:]).cost == grid.path(CELLS[0], CELLS[1:]).cost


def test_an_index_outlives_edits_and_travels(grid, tmp_path):
    index = grid.index()
    expected = grid.distance_matrix(CELLS)
    original = pickle.loads(pickle.dumps(grid))
    grid.set_open(CELLS, False)
    index.save(tmp_path / "map.lwi")
    opened = lw.load_index(tmp_path / "map.lwi")
    grid.index().save(tmp_path / "map.lwi")
    for copy in index, opened, pickle.loads(pickle.dumps(opened)):
        assert np.array_equal(copy.distance_matrix(CELLS), expected)
        assert copy.grid() == original


def test_a_worker_process_can_be_given_an_index():
    index = lw.Grid(passable=np.ones((20, 20), bool)).index()
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(index.distance, (0, 0), (19, 19)).result() == 38


def test_bad_files_and_limits_are_errors(grid, tmp_path):
    file = tmp_path / "map.lwi"
    with pytest.raises(FileNotFoundError):
        lw.load_index(file)
    grid.index().save(file)
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(ValueError, match=r"map\.lwi: this index is cut short"):
        lw.load_index(file)
    with pytest.raises(MemoryError, match="this index would take"):
        grid.index(memory_limit=10_000)


def test_long_work_reports_progress_and_ends_when_that_raises(grid):
    stack = np.ones((3, 40, 40), bool)
    for work in (
        grid.index,
        lambda progress: grid.distance_matrix(CELLS, progress=progress),
        lambda progress: grid.distances(CELLS, CELLS[::-1], progress=progress),
        lambda progress: grid.fields(np.argwhere(grid.passable())[:30], progress=progress),
        lambda progress: lw.fields(passable=stack, sources=(0, 0), progress=progress),
        lambda progress: grid.index().distance_matrix(CELLS, progress=progress),
    ):
        shares = []
        work(progress=shares.append)
        assert shares == sorted(shares)
        assert shares[-1] == 1
        with pytest.raises(ZeroDivisionError):
            work(progress=lambda done: done / 0)
