import pickle

import numpy as np
import pytest
from oracle import pick, random_map

import leewave as lw


def linked_map(seed):
    model = random_map(seed)
    ends = pick(model.open_cells(), 12, seed)
    lengths = [1, 2, 7, 1, 3, 2.5 if seed % 2 else 30]
    model.links = list(zip(ends[::2], ends[1::2], lengths, strict=True))
    return model


@pytest.mark.parametrize("seed", range(20))
def test_fields_take_links(seed):
    model = linked_map(seed)
    source = model.open_cells()[0]
    for to_sources in (False, True):
        found = model.grid().field(source, to_sources=to_sources, dtype="float64")
        np.testing.assert_allclose(found, model.field([source], None, to_sources), rtol=1e-6)


def test_links_are_read_back_and_pickled():
    grid = lw.Grid(passable=[[1, 0, 1]], links=[((0, 0), (0, 2), 2.5), [(0, 2), (0, 0)]])
    assert grid.links == [((0, 0), (0, 2), 2.5), ((0, 2), (0, 0), 1)]
    assert pickle.loads(pickle.dumps(grid)) == grid != lw.Grid(passable=[[1, 0, 1]])
    assert (grid.distance((0, 0), (0, 2)), grid.distance((0, 2), (0, 0))) == (2.5, 1)


@pytest.mark.parametrize(
    ("links", "error", "message"),
    [
        ([((0, 0), (0, 1), 0)], ValueError, "length of 0"),
        ([((0, 0), (0, 9), 1)], ValueError, "outside"),
        ([((0, 0),)], ValueError, "each item of links"),
        ([(0, 1)], (TypeError, ValueError), "link's start"),
        (3, TypeError, "links"),
    ],
)
def test_bad_links_are_refused(links, error, message):
    with pytest.raises(error, match=message):
        lw.Grid(passable=[[1, 1]], links=links)
