"""Tuples with named fields, which the compiled module fills in."""

from typing import NamedTuple


class Pickup(NamedTuple):
    """Where and when a key is picked up."""

    step: int
    """The index, among the route's steps, of the one that enters the key's cell."""
    agent: int
    cell: tuple[int, int]


Pickup.__module__ = "leewave"
