"""Tuples with named fields, which the compiled module fills in."""

from typing import Literal, NamedTuple


class Pickup(NamedTuple):
    """Where and when a key is picked up."""

    step: int
    """The index, among the route's steps, of the one that enters the key's cell."""
    agent: int
    cell: tuple[int, int]


class Change(NamedTuple):
    """What a step does to a gate, to fragile floor or to a block."""

    step: int
    """An index into the steps."""
    event: Literal["gate_opens", "gate_shuts", "floor_breaks", "block_moves"]
    cell: tuple[int, int]
    to: tuple[int, int]
    """Where a block goes; otherwise `cell` again."""


class Flag(NamedTuple):
    """What switches or plates set, and gates follow. Its cells are in reading order."""

    name: str
    switches: list[tuple[int, int]]
    plates: list[tuple[int, int]]
    gates: list[tuple[int, int]]
    starts_on: bool
    """True if it has plates, and each begins with a block on it."""


class Floor(NamedTuple):
    """A named part of a level's grid, such as one storey. It has no effect on play."""

    name: str
    at: tuple[int, int]
    """Its top left cell."""
    size: tuple[int, int]
    origin: tuple[int, int] = (0, 0)
    """The row and column that its editor shows for the cell `at`."""


for _record in (Change, Flag, Floor, Pickup):
    _record.__module__ = "leewave"
