"""Lets Leewave's functions and methods be pickled, as `pool.map(leewave.solve, levels)` needs.

The module has a nanobind domain of its own, so these types belong to no other package.
"""

import copyreg
from typing import Any

from leewave._core import Level, solve


def by_name(function: Any) -> str:
    return str(function.__qualname__)


def by_owner(method: Any) -> tuple[Any, ...]:
    return getattr, (method.__self__, method.__name__)


copyreg.pickle(type(solve), by_name)
copyreg.pickle(type(Level.grid), by_name)
copyreg.pickle(type(Level(["."]).grid), by_owner)
