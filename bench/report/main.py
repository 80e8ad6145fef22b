"""Times Leewave beside its rivals, compares their answers, and lists the worst gaps first."""

import argparse
import json
import re
import subprocess
import sys

from builds import BUILD
from gaps import faults, print_gaps
from page import update_page
from suites import SUITES, Row, Session

RESULTS = BUILD / "results"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/run", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} or all; default: features")
    add("--only", default=".", metavar="REGEX", help="the names to time, such as 'js/path.*/tiny'")
    add("--most", type=int, default=24, metavar="N", help="how many gaps to list")
    add("--page", action="store_true", help="rewrite the suites' parts of docs/performance.md")
    add("--no-build", action="store_true", help="time the programs as they were last built")
    add("--saved", action="store_true", help=f"time nothing, and use the results in {RESULTS}")
    arguments = parser.parse_args()
    arguments.suites = list(SUITES) if arguments.suites == ["all"] else arguments.suites
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"there is no suite {', '.join(unknown)}; choose from {', '.join(SUITES)}")
    return arguments


def run_suite(suite: str, arguments: argparse.Namespace) -> bool:
    """New results replace the saved ones that the filter matches. False if an answer is wrong."""
    only, file = re.compile(arguments.only), RESULTS / f"{suite}.jsonl"
    saved: list[Row] = list(map(json.loads, file.read_text().splitlines())) if file.exists() else []
    rows = [row for row in saved if only.search(row["name"])]
    if not arguments.saved:
        rows = list(SUITES[suite](Session(only, building=not arguments.no_build)))
        saved = [row for row in saved if not only.search(row["name"])] + rows
        RESULTS.mkdir(exist_ok=True)
        file.write_text("".join(json.dumps(row) + "\n" for row in saved))
    if not rows:
        sys.exit(f"Nothing in the suite {suite} matches '{arguments.only}'.")

    print(f"\n== {suite}: {len(rows)} results, in {file}")
    print_gaps(rows, arguments.most)
    if wrong := list(faults(rows)):
        print("\nWRONG:", *wrong, sep="\n")
    elif arguments.page:
        update_page(suite, saved)
    return not wrong


if __name__ == "__main__":
    given = parse_arguments()
    try:
        passed = [run_suite(suite, given) for suite in given.suites or ["features"]]
    except (subprocess.CalledProcessError, re.error) as error:
        sys.exit(f"bench/run: {error}")
    sys.exit(0 if all(passed) else 1)
