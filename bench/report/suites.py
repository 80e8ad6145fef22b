"""Runs each suite, and returns its results as rows that have a `name`."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import builds
from builds import BUILD, Program

Row = dict[str, Any]

INPUTS = BUILD / "inputs"
SIZES = ("tiny", "usual", "large")
SEARCHES = [
    query + rules
    for query in ("field", "distance", "path", "short-path")
    for rules in ("4", "8", "-costs")
]
FEATURES = [
    *("build", "load", "first-path", *SEARCHES, "range", "edit", "flow", "regions"),
    *("pairs", "fields", "stack", "tour", "parse", "solve", "check", "png", "svg"),
]


@dataclass
class Session:
    only: re.Pattern[str]
    building: bool

    def output_of(self, program: Program, *arguments: str, given: str = "") -> str:
        if self.building:
            program.build()
        command = [*program.command, *arguments]
        return subprocess.check_output(command, input=given, text=True, cwd=builds.ROOT)

    def inputs(self) -> dict[str, list[Row]]:
        self.output_of(builds.compiled("write_inputs", INPUTS))
        index: dict[str, list[Row]] = json.loads((INPUTS / "inputs.json").read_text())
        return index

    def follow(
        self,
        program: Program,
        via: str,
        inputs: dict[str, list[Row]],
        features_of: Callable[[Row], list[str]],
    ) -> Iterator[Row]:
        """Gives a program its plan: the inputs, each with the features to time on it."""
        plan: dict[str, list[Row]] = {kind: [] for kind in inputs}
        sizes = {}
        for kind, entries in inputs.items():
            for entry in entries:
                place = f"{entry['size']}/{entry['name']}"
                chosen = [
                    it for it in features_of(entry) if self.only.search(f"{via}/{it}/{place}")
                ]
                if chosen:
                    plan[kind].append(
                        entry | {"features": chosen, "file": f"{INPUTS}/{entry['name']}"}
                    )
                    sizes[entry["name"]] = entry["size"]
        if not sizes:
            return
        print(f"Timing {via} on {len(sizes)} inputs", file=sys.stderr)
        for row in map(json.loads, self.output_of(program, given=json.dumps(plan)).splitlines()):
            size = sizes[row["input"]]
            name = f"{via}/{row['feature']}/{size}/{row['input']}"
            yield {"name": name, "via": via, "size": size} | row


def features(session: Session) -> Iterator[Row]:
    inputs = session.inputs()
    for via, program in (
        ("cpp", builds.CPP),
        ("command", builds.COMMAND),
        ("python", builds.PACKAGE),
        ("js", builds.NPM_PACKAGE),
    ):
        yield from session.follow(
            program, via, inputs, lambda entry: FEATURES if entry["size"] in SIZES else []
        )


def peers(session: Session) -> Iterator[Row]:
    def on_real_maps(names: list[str], entry: Row) -> list[str]:
        if entry["size"] == "real":
            return names
        return ["first-field"] if "field4" in names and entry["name"].endswith("50x80") else []

    inputs = session.inputs()
    if not any(entry["size"] == "real" for entry in inputs["maps"]):
        sys.exit("The suite peers needs Moving AI maps in $LEEWAVE_DATA/maps.")
    for via, program, names in (
        ("cpp", builds.CPP, ["distance4", "path4"]),
        ("js", builds.NPM_PACKAGE, ["distance4", "path4"]),
        ("npm", builds.NPM_PEERS, ["path4"]),
        ("pypi", builds.PYTHON_PEERS, ["field4", "field8", "field-costs", "path4"]),
    ):
        yield from session.follow(program, via, inputs, partial(on_real_maps, names))


def threads(session: Session) -> Iterator[Row]:
    return map(json.loads, session.output_of(builds.THREADS, session.only.pattern).splitlines())


def google_benchmarks(targets: list[str], session: Session) -> Iterator[Row]:
    for target in targets:
        options = ["--benchmark_format=json", f"--benchmark_filter={session.only.pattern}"]
        output = session.output_of(builds.compiled(target), *options)
        for row in json.loads(output)["benchmarks"] if output else []:
            yield row | {"name": re.sub("/(iterations:|manual_time).*", "", row["name"])}


SUITES: dict[str, Callable[[Session], Iterator[Row]]] = {
    "features": features,
    "peers": peers,
    "threads": threads,
    "search": partial(google_benchmarks, ["search_bench"]),
    "levels": partial(google_benchmarks, ["solve_bench", "check_bench"]),
    "files": partial(google_benchmarks, ["io_bench"]),
}
