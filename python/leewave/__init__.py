"""Exact shortest paths on grids, with keys and locks.

A cell is (row, col), counted from zero at the top left. `Grid` finds paths and distance fields on
an array. `Level` and `load` make a level, which `solve`, `check` and `replay` play by its rules.

>>> import leewave as lw
>>> lw.Grid(passable=[[1, 1, 1], [0, 0, 1]]).path((0, 0), (1, 2)).cost
3
>>> lw.solve(lw.Level(["@.a..", "###.#", "b.A.B"])).cost
8
"""

from leewave import _pickling as _pickling
from leewave._core import (
    DIRECTIONS,
    OFFSETS,
    UNREACHABLE,
    FlowField,
    Grid,
    Index,
    Level,
    NeedsLegend,
    Overflow,
    Path,
    Picture,
    Progress,
    Replay,
    Report,
    Route,
    ScenarioResult,
    Softlock,
    Stage,
    Tour,
    WorldFrame,
    check,
    check_many,
    draw,
    fields,
    instruction_set,
    load,
    load_index,
    replay,
    solve,
    solve_many,
    starter_legend,
    to_moves,
)
from leewave._core import __version__ as __version__
from leewave._records import Change, Flag, Floor, Pickup

__all__ = [
    "DIRECTIONS",
    "OFFSETS",
    "UNREACHABLE",
    "Change",
    "Flag",
    "Floor",
    "FlowField",
    "Grid",
    "Index",
    "Level",
    "NeedsLegend",
    "Overflow",
    "Path",
    "Pickup",
    "Picture",
    "Progress",
    "Replay",
    "Report",
    "Route",
    "ScenarioResult",
    "Softlock",
    "Stage",
    "Tour",
    "WorldFrame",
    "check",
    "check_many",
    "draw",
    "fields",
    "instruction_set",
    "load",
    "load_index",
    "replay",
    "solve",
    "solve_many",
    "starter_legend",
    "to_moves",
]
