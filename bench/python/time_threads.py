"""Times each kind of batch on one thread and on two, into memory that is already mapped.

The first argument is a pattern for the names of those to run.
"""

import json
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter

import numpy as np

import leewave as lw

ROUNDS = 9

Batch = Callable[..., object]


def on_clutter(name: str) -> Batch:
    rng = np.random.default_rng(1)
    passable = rng.random((512, 512)) > 0.25
    grid, cells = lw.Grid(passable=passable), rng.choice(np.argwhere(passable), 4000)
    if name == "distances":
        return partial(grid.distances, cells[:2000], cells[2000:])
    return partial(grid.fields, cells[:200], out=grid.fields(cells[:200]))


def small_maps(side: int) -> Batch:
    rng = np.random.default_rng(1)
    masks = rng.integers(4, size=(100_000, side, side), dtype=np.uint8) > 0
    sources = rng.integers(side, size=(len(masks), 2))
    masks[np.arange(len(masks)), sources[:, 0], sources[:, 1]] = True
    stack = partial(lw.fields, passable=masks, sources=sources)
    return partial(stack, out=stack())


def copying() -> Batch:
    """What the memory allows: NumPy writes the same output from the same input, with no search."""
    masks = np.ones((100_000, 16, 16), np.uint8)
    out, pool = masks.astype(np.int32), ThreadPoolExecutor(2)
    return lambda threads: list(
        pool.map(np.copyto, np.split(out, threads), np.split(masks, threads))
    )


def puzzles() -> Batch:
    rng = np.random.default_rng(1)
    symbols = rng.choice([".", "#"], (2000, 900), p=[0.8, 0.2])
    symbols[:, :13] = list("@abcdefABCDEF")
    levels = [lw.Level(rng.permutation(row).view("U30").tolist()) for row in symbols]
    return partial(lw.solve_many, levels)


BATCHES: dict[str, Callable[[], Batch]] = {
    "2,000 pairs on 512×512": partial(on_clutter, "distances"),
    "200 fields on 512×512": partial(on_clutter, "fields"),
    "100,000 maps of 16×16": partial(small_maps, 16),
    "For comparison, NumPy copying those masks to `int32`": copying,
    "100,000 maps of 32×32": partial(small_maps, 32),
    "2,000 levels of 30×30 with 6 keys": puzzles,
}


def seconds_for(batch: Batch, threads: int) -> float:
    began = perf_counter()
    batch(threads=threads)
    return perf_counter() - began


def main() -> None:
    for name in filter(re.compile(sys.argv[1]).search, BATCHES):
        batch = BATCHES[name]()
        rounds = [[seconds_for(batch, threads) for threads in (1, 2)] for _ in range(ROUNDS)]
        one, two = np.min(rounds, axis=0)
        print(json.dumps({"name": name, "seconds": two, "ratio": one / two}))


if __name__ == "__main__":
    main()
