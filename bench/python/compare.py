"""Times Leewave beside its peers on PyPI, after checking that their answers agree.

A ratio above 1 means that Leewave is faster. Every workload but `threads` runs on one thread.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import peers
from maps import connected_cells, large_maps, rooms

import leewave as lw


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def run_all(query: peers.Query, questions: Sequence[Sequence[peers.Cell]]) -> None:
    for question in questions:
        query.run(*question)


def race(
    libraries: dict[str, peers.Library], *, moves: int = 4, top_cost: int = 1, cells: int = 1
) -> None:
    """Fields (from one cell) or paths (between two) on each large map. Leewave comes first."""
    names = [*list(libraries)[1:], "fastest peer"]
    print(f"{'map':26}{'leewave µs':>12}", *(f"{name:>13}" for name in names))
    table = []
    for title, passable in large_maps().items():
        rng = np.random.default_rng(1)
        cost = passable * rng.integers(1, top_cost + 1, passable.shape, np.uint8)
        questions = [connected_cells(passable, cells, rng) for _ in range(2 if cells == 1 else 20)]
        queries = [library(cost, moves) for library in libraries.values()]
        for question in questions:
            ours, *theirs = (query.read(query.run(*question)) for query in queries)
            for name, answer in zip(names, theirs, strict=False):
                # dijkstra3d sums √2 in single precision.
                tolerance = 1e-4 if moves == 8 else 0
                np.testing.assert_allclose(answer, ours, tolerance, err_msg=f"{name} on {title}")
        own, *others = (best_seconds(partial(run_all, query, questions)) for query in queries)
        table.append([seconds / own for seconds in [*others, min(others)]])
        print(f"{title:26}{own / len(questions) * 1e6:12.1f}", *(f"{x:12.1f}x" for x in table[-1]))
    columns = list(zip(*table, strict=True))
    print(f"{'geometric mean':38}", *(f"{statistics.geometric_mean(x):12.1f}x" for x in columns))
    print(f"{'worst map':38}", *(f"{min(x):12.1f}x" for x in columns))


def roguelike() -> None:
    """Each turn of a game: a new grid from an 80x50 mask, and one field."""
    rng = np.random.default_rng(1)
    masks = [rooms((50, 80), 14, rng) for _ in range(200)]
    turns = [(mask, connected_cells(mask, 1, rng)[0]) for mask in masks]
    queries = [(peers.tcod_field(mask.view(np.uint8), 4), source) for mask, source in turns]
    for (mask, source), (query, _) in zip(turns, queries, strict=True):
        ours = peers.with_inf(lw.Grid(passable=mask).field(source))
        np.testing.assert_array_equal(query.read(query.run(source)), ours)

    def leewave_turns() -> None:
        for mask, source in turns:
            lw.Grid(passable=mask).field(source)

    def tcod_turns() -> None:
        for query, source in queries:
            query.run(source)

    own, other = (best_seconds(work, 9) / len(turns) for work in (leewave_turns, tcod_turns))
    print(f"leewave {own * 1e6:.1f} µs, tcod {other * 1e6:.1f} µs: {other / own:.1f}x")


def threads() -> None:
    """Each kind of batch on one thread and on two, into memory that is already mapped."""
    rng = np.random.default_rng(1)
    passable = rng.random((512, 512)) > 0.25
    grid, cells = lw.Grid(passable=passable), np.array(connected_cells(passable, 4000, rng))
    fields = grid.fields(cells[:200])
    batches: dict[str, Callable[..., object]] = {
        "2,000 pairs, 512x512": partial(grid.distances, cells[:2000], cells[2000:]),
        "200 x 200 matrix, 512x512": partial(grid.distance_matrix, cells[:200]),
        "200 fields, 512x512": partial(grid.fields, cells[:200], out=fields),
    }
    for side in (16, 32):
        masks = rng.integers(4, size=(100_000, side, side), dtype=np.uint8) > 0
        sources = rng.integers(side, size=(len(masks), 2))
        masks[np.arange(len(masks)), sources[:, 0], sources[:, 1]] = True
        stack = partial(lw.fields, passable=masks, sources=sources)
        batches[f"100,000 maps, {side}x{side}"] = partial(stack, out=stack())
    symbols = rng.choice([".", "#"], (2000, 900), p=[0.8, 0.2])
    symbols[:, :13] = list("@abcdefABCDEF")
    levels = [lw.Level(rng.permutation(row).view("U30").tolist()) for row in symbols]
    batches["2,000 levels, 30x30, 6 keys"] = partial(lw.solve_many, levels)
    for title, batch in batches.items():
        one, two = (best_seconds(partial(batch, threads=count), 5) for count in (1, 2))
        print(f"{title:30}{one * 1e3:8.1f} ms{two * 1e3:8.1f} ms{one / two:7.2f}x")


WORKLOADS: dict[str, Callable[[], None]] = {
    "field4": partial(race, peers.FIELDS | {"scipy": peers.scipy_field}),
    "field8": partial(race, peers.FIELDS, moves=8),
    "weighted4": partial(race, peers.FIELDS, top_cost=9),
    "path4": partial(race, peers.PATHS, cells=2),
    "roguelike": roguelike,
    "threads": threads,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"any of {', '.join(WORKLOADS)}; default: all")
    names = parser.parse_args().workloads or list(WORKLOADS)
    if unknown := set(names) - set(WORKLOADS):
        parser.error(f"no workload {', '.join(unknown)}; choose from {', '.join(WORKLOADS)}")
    for name in names:
        print(f"\n== {name} ({lw.instruction_set()})")
        WORKLOADS[name]()


if __name__ == "__main__":
    main()
