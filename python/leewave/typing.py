"""The names that Leewave's signatures use for kinds of argument and of status."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from leewave._core import FlowField, Grid, Level, Path, Replay, Report, Route, Softlock, Tour

CellLike: TypeAlias = Sequence[int | np.integer[Any]] | NDArray[Any]
"""(row, col), counted from zero at the top left."""

CellsLike: TypeAlias = CellLike | Iterable[CellLike]
"""One cell, or any number of them."""

LinkLike: TypeAlias = tuple[CellLike, CellLike] | tuple[CellLike, CellLike, float]
"""(from, to) or (from, to, length)."""

PointLike: TypeAlias = Sequence[float] | NDArray[Any]
"""(x, y) in metres."""

LevelLike: TypeAlias = Level | list[str] | tuple[str, ...] | dict[str, Any]
"""A level, its rows, or its JSON form."""

StepsLike: TypeAlias = Iterable[Sequence[int]] | NDArray[Any] | Route | Softlock | Replay
"""(agent, row, col) or (row, col) for each move, or a result that has steps."""

Drawable: TypeAlias = Grid | Level | Path | FlowField | Tour | Route | Report | Replay

File: TypeAlias = str | os.PathLike[str]

LegendLike: TypeAlias = File | dict[str, Any]
"""A legend file, what it holds, or just its symbols."""

Diagonal: TypeAlias = Literal["sqrt2", "one"]
Corners: TypeAlias = Literal["never", "cut", "squeeze"]
PathForm: TypeAlias = Literal["cells", "waypoints", "smooth"]
Goal: TypeAlias = Literal["keys", "exit", "keys+exit"]

PathStatus: TypeAlias = Literal["found", "unreachable", "blocked_start", "blocked_goal", "closest"]
RouteStatus: TypeAlias = Literal["optimal", "unsolvable", "feasible", "unknown"]
CheckStatus: TypeAlias = Literal["passed", "unsolvable", "softlock", "unreachable", "unknown"]
ReplayStatus: TypeAlias = Literal["won", "unfinished", "illegal"]
Stop: TypeAlias = Literal["time", "memory", "cancelled"]
