"""Not run: mypy checks the installed stubs against it."""

from pathlib import Path

import numpy as np

import leewave as lw
from leewave.typing import LevelForm, Meaning


def grids() -> tuple[bool, float | None, int]:
    mask = np.ones((3, 4), bool)
    grid = lw.Grid(passable=mask, moves=8, corners="cut", portals=[[(0, 0), (2, 3)]])
    lw.Grid(mask)  # type: ignore[call-arg]
    grid.path((0, 0), (1, 1), form="curved")  # type: ignore[arg-type]
    grid.set_one_way((0, 0), None)
    path = grid.path((0, 0), np.argwhere(mask))
    lw.draw(grid, grid.field([(0, 0)], dtype=np.float32), path).save(Path("a.svg"))
    return path.status == "found", path.cost, len(path.cells) + lw.UNREACHABLE


def levels() -> tuple[list[str], list[tuple[int, int, int]], str]:
    level = lw.Level(["@a"], consumable={"a"})
    route = lw.solve(level, progress=lambda progress: print(progress.lower_bound + 1))
    softlock = lw.check(lw.load("a.txt", legend={"~": "wall"})).softlock
    return route.keys, softlock.steps if softlock else route.steps, lw.__version__


def rules() -> tuple[bool, tuple[int, int], list[str]]:
    form: LevelForm = {
        "grid": ["@s=G$"],
        "legend": {"s": {"switch": "a", "sets": "on"}, "=": "ice"},
        "objects": [{"at": (0, 3), "is": {"gate": "a"}}],
        "floors": [{"name": "hall", "at": (0, 0), "size": (1, 5)}],
    }
    wrong: Meaning = {"conveyor": "north"}  # type: ignore[assignment]
    level = lw.Level(["@$"], legend={"~": wrong}, floors=lw.Level(**form).floors)
    return (
        lw.check(form, allow_softlocks=True).allows_softlocks,
        lw.replay(form, "R").changes[0].to,
        [flag.name for flag in level.flags],
    )
