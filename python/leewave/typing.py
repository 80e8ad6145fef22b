"""The names that Leewave's signatures use for arguments, statuses and the JSON form."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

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

Arrow: TypeAlias = Literal["up", "down", "left", "right"]
Diagonal: TypeAlias = Literal["sqrt2", "one"]
Corners: TypeAlias = Literal["never", "cut", "squeeze"]
Goal: TypeAlias = Literal["keys", "exit", "keys+exit"]


class CombinedMeaning(TypedDict, total=False):
    """One meaning or several.

    It has at most one of start, exit, key, lock and block, and at most one of portal, link, ice and
    conveyor. A wall has only `walls` beside it.
    """

    floor: Literal[True]
    wall: Literal[True]
    start: Literal[True]
    exit: Literal[True]
    key: str
    lock: str
    count: int
    cost: float
    walls: Sequence[Arrow]
    one_way: Arrow
    portal: str
    needs: str
    link: CellLike
    forced: bool
    switch: str
    sets: Literal["toggle", "on", "off"]
    gate: str
    open_when: Literal["on", "off"]
    ice: Literal[True]
    conveyor: Arrow
    fragile: Literal[True]
    block: Literal[True]
    plate: str


Meaning: TypeAlias = (
    Literal["floor", "wall", "start", "exit", "ice", "fragile", "block", "ignore"] | CombinedMeaning
)
"""What a symbol or an object is."""

_PlacedMeaning = TypedDict("_PlacedMeaning", {"at": CellLike, "is": Meaning})


class ObjectForm(_PlacedMeaning, total=False):
    """The meaning `is` on the rectangle whose top left cell is `at`."""

    size: CellLike
    label: str


class _NamedArea(TypedDict):
    name: str
    at: CellLike
    size: CellLike


class FloorForm(_NamedArea, total=False):
    """A `Floor`, as the JSON form has it."""

    origin: CellLike


class _Rows(TypedDict):
    grid: Sequence[str]


class LevelForm(_Rows, total=False):
    """The JSON form of a level."""

    legend: Mapping[str, Meaning]
    objects: Sequence[ObjectForm]
    floors: Sequence[FloorForm]
    costs: Sequence[Sequence[float]]
    consumable: Sequence[str]
    goal: Goal
    moves: Literal[4, 8]
    diagonal: Diagonal
    corners: Corners


LevelLike: TypeAlias = Level | list[str] | tuple[str, ...] | dict[str, Any] | LevelForm
"""A level, its rows, or its JSON form."""

StepsLike: TypeAlias = Iterable[Sequence[int]] | NDArray[Any] | Route | Softlock | Replay
"""(agent, row, col) or (row, col) for each move, or a result that has steps."""

Drawable: TypeAlias = Grid | Level | Path | FlowField | Tour | Route | Report | Replay

File: TypeAlias = str | os.PathLike[str]

LegendLike: TypeAlias = File | dict[str, Any]
"""A legend file, what it holds, or just its symbols."""

PathForm: TypeAlias = Literal["cells", "waypoints", "smooth"]

PathStatus: TypeAlias = Literal["found", "unreachable", "blocked_start", "blocked_goal", "closest"]
RouteStatus: TypeAlias = Literal["optimal", "unsolvable", "feasible", "unknown"]
CheckStatus: TypeAlias = Literal["passed", "unsolvable", "softlock", "unreachable", "unknown"]
ReplayStatus: TypeAlias = Literal["won", "unfinished", "illegal"]
Stop: TypeAlias = Literal["time", "memory", "cancelled"]
