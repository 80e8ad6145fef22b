"""Times the features through the command that the first argument names, from start to exit."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from contest import Contender, Contest, Entry, MapInput, each, follow_plan, sum_reached

COMMAND = sys.argv[1]
SCRIPT = [sys.executable, "-S", str(Path(__file__).with_name("plain_command.py"))]

Read = Callable[[bytes], float | None]


def output_of(words: list[str]) -> bytes:
    done = subprocess.run(words, stdout=subprocess.PIPE, check=False)
    if done.returncode != 1:  # That is the verdict on a level with a softlock.
        done.check_returncode()
    return done.stdout


def running(words: list[str], read: Read) -> Contender:
    return each(output_of, [words], read=read)


def contest(words: list[str], plain_words: list[str] | None, read: Read) -> Contest:
    rivals = {"plain": running([*SCRIPT, *plain_words], read)} if plain_words else {}
    return Contest(1, running([COMMAND, *words], read), rivals)


def json_field(name: str, convert: Callable[[Any], float] = float) -> Read:
    return lambda output: convert(json.loads(output)[name])


def sum_of_csv(output: bytes) -> float:
    return sum_reached(list(map(float, output.replace(b",", b" ").split())))


def map_contests(area: MapInput) -> dict[str, Contest]:
    text = f"{area.file}.txt"
    start, *waypoints = (f"{row},{col}" for row, col in [area.starts[0], *area.goals[:8]])
    contests = {}
    for rules, file, moves, options in (
        ("4", text, "4", []),
        ("8", text, "8", ["--moves=8"]),
        ("-costs", f"{area.file}.digits", "4", ["--costs", "--zero=wall"]),
    ):
        words, plain_words = [file, *options, f"--from={start}"], [file, moves, start]
        contests[f"field{rules}"] = contest(
            ["field", *words, "-o", "-"], ["field", *plain_words], sum_of_csv
        )
        contests[f"path{rules}"] = contest(
            ["path", *words, f"--to={waypoints[0]}", "--json"],
            ["path", *plain_words, waypoints[0]],
            json_field("cost"),
        )
    contests["tour"] = contest(
        ["tour", text, f"--from={start}", *(f"--via={cell}" for cell in waypoints), "--json"],
        ["tour", text, "4", start, *waypoints],
        json_field("cost"),
    )
    contests["regions"] = contest(
        ["regions", text, "--json"], ["regions", text, "4"], json_field("count")
    )
    field = ["field", text, f"--from={start}"]
    contests["flow"] = contest([*field, "--show=directions", "-o", "-"], None, lambda _: None)
    for kind in ("png", "svg"):
        contests[kind] = contest([*field, f"--draw={area.file}.{kind}"], None, lambda _: None)
    return contests


def level_contests(entry: Entry) -> dict[str, Contest]:
    file = f"{entry['file']}.json"
    return {
        name: contest(
            [name, file, "--json"], [name, file] if entry["plain"] == name else None, read
        )
        for name, read in (("solve", json_field("cost")), ("check", json_field("softlock", bool)))
    }


if __name__ == "__main__":
    follow_plan(map_contests, level_contests)
