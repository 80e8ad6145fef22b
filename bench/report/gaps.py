"""What the results say: which answers differ, and where Leewave's lead is least."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from statistics import geometric_mean
from typing import TypeVar

from suites import Row

Key = TypeVar("Key")

# dijkstra3d sums in single precision.
TOLERANCES = defaultdict(lambda: 1e-6, dijkstra3d=1e-4)


def lead(row: Row) -> float | None:
    """How many times faster Leewave is than the fastest rival, if it has one."""
    ratios = [rival["ratio"] for rival in row.get("rivals", {}).values()]
    return min(ratios) if ratios else row.get("ratio")


def grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def leads(rows: Iterable[Row]) -> list[float]:
    return [ratio for row in rows if (ratio := lead(row)) is not None]


def beside_cpp(rows: list[Row], via: str) -> Iterator[tuple[Row, float]]:
    """The rows of one interface, each with its time over that of the same work in C++."""
    native = {row["name"]: row["seconds"] for row in rows if row.get("via") == "cpp"}
    for row in rows:
        twin = "cpp/" + row["name"].partition("/")[2]
        if row.get("via") == via and twin in native:
            yield row, row["seconds"] / native[twin]


def faults(rows: list[Row]) -> Iterator[str]:
    """Answers must agree with every rival's, and with those through the first interface."""

    def differ(ours: list[float], theirs: list[float], who: str) -> bool:
        pairs = zip(ours, theirs, strict=False)
        return not all(math.isclose(a, b, rel_tol=TOLERANCES[who]) for a, b in pairs)

    first: dict[tuple[str, str], Row] = {}
    for row in rows:
        if row.get("error_occurred"):
            yield f"{row['name']}: {row['error_message']}"
        if "answers" not in row:
            continue
        others = dict(row["rivals"])
        # The PyPI peers have their own rule for corners.
        if (row["via"], row["feature"]) != ("pypi", "field8"):
            twin = first.setdefault((row["feature"], row["input"]), row)
            others[twin["via"]] = twin
        for who, other in others.items():
            if differ(row["answers"], other["answers"], who):
                yield f"{row['name']}: the answers differ from those of {who}"


def times(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 9.95 else 1 if ratio >= 0.995 else 2}f}×"


def spread(ratios: list[float]) -> str:
    """The geometric mean, and the worst in brackets."""
    if len(ratios) <= 1:
        return "".join(map(times, ratios))
    return f"{times(geometric_mean(ratios))} ({times(min(ratios))})"


def duration(seconds: float) -> str:
    units = (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6))
    unit, size = next((it for it in units if seconds >= it[1]), ("ns", 1e-9))
    return f"{seconds / size:.{0 if seconds >= 9.95 * size else 1}f} {unit}"


def print_gaps(rows: list[Row], most: int) -> None:
    def line(row: Row, ratio: float) -> str:
        took = duration(row["seconds"]) if "seconds" in row else ""
        return f"{times(ratio):>9}{took:>10}  {row['name']}"

    raced = sorted(((row, ratio) for row in rows if (ratio := lead(row))), key=lambda it: it[1])
    if raced:
        slower = sum(ratio < 1 for _, ratio in raced)
        print(f"\nTimes faster than the fastest rival; {slower} of {len(raced)} are below 1×:")
        print(*(line(*pair) for pair in raced[:most]), sep="\n")
    for via in ("python", "js"):
        if overheads := sorted(beside_cpp(rows, via), key=lambda it: -it[1]):
            mean = times(geometric_mean(ratio for _, ratio in overheads))
            print(f"\nTime through {via} over the time in C++; the geometric mean is {mean}:")
            print(*(line(*pair) for pair in overheads[: most // 4]), sep="\n")
