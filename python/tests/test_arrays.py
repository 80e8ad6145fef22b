import array

import numpy as np
import pytest
from oracle import Map, assert_distances

import leewave as lw

RNG = np.random.default_rng(5)
MASK = RNG.random((19, 35)) > 0.2
MASK[2, 3] = True
COST = RNG.integers(1, 10, MASK.shape)
TYPES = [np.dtype(code).newbyteorder(order) for code in "bBhHiIlLqQefdFD" for order in "<>"]
TYPES += [np.dtype(np.longdouble), np.dtype(object)]


def read_only(values):
    values = values.copy()
    values.setflags(write=False)
    return values


def unaligned(values):
    storage = np.empty(values.nbytes + 1, np.uint8)[1:].view(values.dtype).reshape(values.shape)
    storage[...] = values
    return storage


LAYOUTS = {
    "fortran": np.asfortranarray,
    "sliced": lambda values: np.repeat(values, 2, axis=-1)[..., ::2],
    "reversed": lambda values: values[::-1, ::-1].copy()[::-1, ::-1],
    "swapped": lambda values: values.astype(values.dtype.newbyteorder()),
    "unaligned": unaligned,
}
READABLE = LAYOUTS | {"read-only": read_only, "lists": np.ndarray.tolist, "buffer": memoryview}


@pytest.mark.parametrize("dtype", TYPES, ids=str)
def test_every_numeric_type_gives_one_answer(dtype):
    grid = lw.Grid(passable=MASK.astype(dtype), cost=COST.astype(dtype))
    assert_distances(grid.field(np.array([2, 3], dtype)), Map(MASK, COST).field([(2, 3)]))


@pytest.mark.parametrize("layout", READABLE.values(), ids=READABLE)
def test_every_layout_gives_one_answer(layout):
    grid = lw.Grid(walls=layout(~MASK), cost=layout(COST))
    assert_distances(grid.field(layout(np.array([[2, 3]]))), Map(MASK, COST).field([(2, 3)]))


def test_true_may_be_stored_as_any_byte():
    mask = (MASK * np.uint8(255)).view(bool)
    expected = Map(MASK).field([(2, 3)])
    assert_distances(lw.Grid(passable=mask).field((2, 3)), expected)
    assert_distances(lw.fields(passable=mask[None], sources=(2, 3))[0], expected)


@pytest.mark.parametrize(
    "cells",
    [(0, 1), [0, 1], (np.int8(0), np.uint64(1)), {(0, 1)}, [(0.0, 1.0)], array.array("i", [0, 1])],
    ids=repr,
)
def test_cells_come_in_any_form(cells):
    assert lw.Grid(passable=[[1, 1]]).field(cells).tolist() == [[1, 0]]


@pytest.mark.parametrize("dtype", [np.int32, np.int64, np.uint16, np.float32, np.float64])
@pytest.mark.parametrize("layout", [np.copy, *LAYOUTS.values()], ids=["plain", *LAYOUTS])
def test_out_is_filled_and_returned(dtype, layout):
    out = layout(np.zeros(MASK.shape, dtype))
    assert lw.Grid(passable=MASK).field((2, 3), out=out) is out
    assert_distances(out, Map(MASK).field([(2, 3)]))


def test_out_may_be_a_memory_map(tmp_path):
    out = np.lib.format.open_memmap(tmp_path / "fields.npy", "w+", np.uint16, (2, *MASK.shape))
    lw.Grid(passable=MASK).fields([(2, 3)] * 2, out=out).flush()
    assert_distances(np.load(tmp_path / "fields.npy")[1], Map(MASK).field([(2, 3)]))


@pytest.mark.parametrize("name", ["passable", "walls"])
@pytest.mark.parametrize(
    ("value", "dtype"),
    [(-1, "i1"), (100, "u1"), (256, "i2"), (2**32, "i8"), (np.nan, "f4"), (0.5, "f8")],
)
def test_a_mask_holds_only_0_and_1(name, value, dtype):
    mask = np.ones((3, 4), dtype)
    mask[2, 1] = value
    with pytest.raises(ValueError, match=rf"{name}\[2, 1\] is {value}.*comparison"):
        lw.Grid(**{name: mask})


@pytest.mark.parametrize("value", [0, -1, -0.5, np.nan, -np.inf])
def test_a_bad_cost_is_named_unless_it_lies_on_a_wall(value):
    with pytest.raises(ValueError, match=r"cost.*0,1|0,1.*cost"):
        lw.Grid(cost=[[1, value, 1]])
    assert lw.Grid(passable=[[1, 0, 1]], cost=[[1, value, 1]]).cost((0, 2)) == 1


def test_an_infinite_cost_is_a_wall():
    assert lw.Grid(cost=[[1, np.inf]]).passable().tolist() == [[True, False]]


@pytest.mark.parametrize("huge", [np.int64(2**32 + 1), np.uint64(2**64 - 1), np.uint32(2**31)])
def test_a_cost_past_int32_never_wraps(huge):
    cost = np.array([[1, huge]], huge.dtype)
    if int(huge) < 2**63:
        assert lw.Grid(cost=cost).distance((0, 0), (0, 1)) == int(huge)
    else:
        with pytest.raises(ValueError, match=rf"cost\[0, 1\] is {huge}.*float"):
            lw.Grid(cost=cost)
    assert lw.Grid(passable=[[1, 0]], cost=cost).field((0, 0)).dtype == np.int32


def test_a_large_grid_takes_little_more_than_a_bit_for_each_cell():
    grid = lw.Grid(passable=np.ones((12_000, 18_000), bool))
    assert grid.nbytes * 8 < 2 * 12_000 * 18_000
    assert grid.path((6_000, 9_000), (6_005, 9_005)).cost == 10


def test_a_grid_past_the_limit_is_refused_before_it_is_copied():
    with pytest.raises(ValueError, match=r"passable.*1,?000,?000"):
        lw.Grid(passable=np.broadcast_to(1.0, (1_000_000, 1_000_000)))
