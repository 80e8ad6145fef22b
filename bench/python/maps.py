"""The maps that the benchmarks run on."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import leewave as lw

Array = NDArray[Any]


def rooms(shape: tuple[int, int], count: int, rng: np.random.Generator) -> Array:
    """A roguelike's dungeon: rectangular rooms, each joined to the last by a bent corridor."""
    passable = np.zeros(shape, bool)
    centres = rng.integers(6, np.subtract(shape, 6), (count, 2))
    for (row, col), (last_row, last_col) in zip(centres, np.roll(centres, 1, 0), strict=True):
        height, width = rng.integers(2, 6, 2)
        passable[row - height : row + height, col - width : col + width] = True
        passable[row, min(col, last_col) : max(col, last_col) + 1] = True
        passable[min(row, last_row) : max(row, last_row) + 1, last_col] = True
    return passable


def large_maps() -> dict[str, Array]:
    """The Moving AI maps in $LEEWAVE_DATA/maps, or generated ones without that variable."""
    if data := os.environ.get("LEEWAVE_DATA"):
        files = sorted(Path(data, "maps").glob("*.map"))
        return {file.stem: lw.load(file).grid().passable() for file in files}
    rng = np.random.default_rng(1)
    return {
        "clutter-10": rng.random((512, 512)) > 0.1,
        "clutter-25": rng.random((512, 512)) > 0.25,
        "blocks": np.kron(rng.random((32, 32)) > 0.25, np.ones((16, 16), bool)),
        "rooms": rooms((512, 512), 150, rng),
    }


def connected_cells(passable: Array, count: int, rng: np.random.Generator) -> list[tuple[int, int]]:
    """Random cells of the largest region."""
    labels = lw.Grid(passable=passable).regions()
    largest = np.bincount(labels[labels > 0]).argmax()
    return [(row, col) for row, col in rng.choice(np.argwhere(labels == largest), count).tolist()]
