"""One feature on one input: Leewave's way and its rivals'.

bench/README.md has the rules of timing, and the forms of the plan and of the results.
"""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

RIVAL_SECONDS = 0.005
REPEAT_SECONDS = 0.002
# Plain Python takes ten seconds on each large map, so on these kinds Leewave is timed alone.
TOO_SLOW = ("spiral", "islands", "clutter")

Array = NDArray[Any]
Entry = dict[str, Any]


class Contender(NamedTuple):
    """`run(count)` gives the results of the first queries; `read` makes one a number, untimed."""

    run: Callable[[int], Iterable[Any]]
    read: Callable[[Any], float | None] = float


@dataclass
class Contest:
    queries: int
    ours: Contender
    rivals: dict[str, Contender] = field(default_factory=dict)


def each(
    query: Callable[..., Any],
    *columns: Sequence[Any],
    read: Callable[[Any], float | None] = float,
) -> Contender:
    """Calls `query` with an item from each of the columns."""
    return Contender(lambda count: map(query, *(column[:count] for column in columns)), read)


def sum_reached(distances: Any) -> float:
    values = np.asarray(distances, float)
    return float(values[values < np.iinfo(np.int32).max].sum())


class MapInput:
    def __init__(self, entry: Entry) -> None:
        self.file: str = entry["file"]
        self.starts, self.goals, self.nearby = (
            [(row, col) for row, col in entry[name]] for name in ("starts", "goals", "nearby")
        )
        self.sources = self.starts[: entry["sources"]]
        lines = Path(f"{self.file}.digits").read_bytes().split()
        self.costs: Array = np.array([np.frombuffer(line, np.uint8) for line in lines]) - ord("0")
        self.open: Array = self.costs > 0


def seconds_for(contender: Contender, count: int) -> float:
    began = perf_counter()
    deque(contender.run(count), maxlen=0)
    return perf_counter() - began


def best_seconds(contender: Contender, count: int) -> float:
    times = [seconds_for(contender, count)]
    while sum(times) < REPEAT_SECONDS:
        times.append(seconds_for(contender, count))
    return min(times)


def answers_of(contender: Contender, results: Iterable[Any]) -> list[float]:
    return [float(answer) for answer in map(contender.read, results) if answer is not None]


def race(contest: Contest, rival: Contender) -> Entry:
    """The first query tells how many fit in the rival's time. If no more do, it is the timing."""
    began = perf_counter()
    results: Iterable[Any] = list(rival.run(1))
    seconds = perf_counter() - began
    count = max(1, min(int(RIVAL_SECONDS / seconds), contest.queries))
    if seconds < RIVAL_SECONDS:
        seconds, results = best_seconds(rival, count), rival.run(count)
    answers = answers_of(rival, results)
    return {"answers": answers, "ratio": seconds / best_seconds(contest.ours, count)}


def judge(entry: Entry, contests: dict[str, Contest]) -> None:
    has_rivals = entry["size"] != "large" or not entry["name"].startswith(TOO_SLOW)
    for feature, contest in contests.items():
        if feature not in entry["features"]:
            continue
        rivals = contest.rivals if has_rivals else {}
        row = {
            "feature": feature,
            "input": entry["name"],
            "answers": answers_of(contest.ours, contest.ours.run(contest.queries)),
            "seconds": best_seconds(contest.ours, contest.queries) / contest.queries,
            "rivals": {name: race(contest, rival) for name, rival in rivals.items()},
        }
        print(json.dumps(row))


def follow_plan(
    on_map: Callable[[MapInput], dict[str, Contest]],
    on_level: Callable[[Entry], dict[str, Contest]] = lambda _: {},
) -> None:
    plan = json.load(sys.stdin)
    for entry in plan["maps"]:
        judge(entry, on_map(MapInput(entry)))
    for entry in plan["levels"]:
        judge(entry, on_level(entry))
