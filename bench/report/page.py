"""Rewrites the parts of docs/performance.md that come from a suite's results."""

import re
from collections.abc import Callable, Iterable, Sequence
from statistics import geometric_mean

from builds import ROOT
from chart import strip_chart
from gaps import beside_cpp, duration, grouped, lead, leads, spread, times
from suites import Row

PAGE = ROOT / "docs/performance.md"
CHART = ROOT / "docs/images/speed.svg"

TITLES = {
    "field4": "Field, four moves",
    "field8": "Field, eight moves",
    "weighted4": "Field, costs 1–9",
    "field-costs": "Field, costs 1–9",
    "distance4": "Distance between two cells",
    "path4": "Path, every cell",
    "first-field": "New 50×80 grid and its field",
    "boost": "Field, against Boost Graph",
}
FEATURE_GROUPS = {
    "Load a text map": "load",
    "New grid and one path": "first-path",
    "Field": "field[48-].*",
    "Distance, path": "(distance|path).*",
    "Path of up to ten steps, edit": "short-path.*|edit",
    "Movement range": "range",
    "Flow field": "flow",
    "Regions": "regions",
    "Batches": "pairs|fields|stack",
    "Tour of 8 waypoints": "tour",
    "`solve`": "solve",
    "`check`": "check",
}
INTERFACES = {"cpp": "C++", "command": "Command", "python": "Python", "js": "JavaScript"}


def table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(line)} |" for line in (header, rule, *lines))


def named(rows: list[Row], pattern: str) -> list[Row]:
    return [row for row in rows if re.match(pattern, row["name"])]


def losses(rows: list[Row], case_of: Callable[[Row], tuple[str, str]]) -> str:
    """For each kind of query, the three inputs on which a rival wins by most."""
    lost = sorted((row for row in rows if (lead(row) or 1) < 0.995), key=lambda row: leads([row]))
    lines = []
    for query, cases in grouped(lost, lambda row: case_of(row)[0]).items():
        worst = [f"{case_of(row)[1]} {spread(leads([row]))}" for row in cases[:3]]
        more = f", and {len(cases) - 3} more" if len(cases) > 3 else ""
        lines.append(f"- {query}: {', '.join(worst)}{more}")
    return "\n".join(lines) or "- None."


def search_parts(rows: list[Row]) -> dict[str, str]:
    races = [
        row for row in named(rows, "[^/]+/(real|made)/") if not row["name"].startswith("build")
    ]
    workloads = grouped(races, lambda row: TITLES.get(key := row["name"].split("/")[0], key))
    sets = {"real": "Real maps", "made": "Generated maps"}
    ratios = {
        title: {label: leads(named(heats, f".*/{key}/")) for key, label in sets.items()}
        for title, heats in workloads.items()
    }
    CHART.write_text(strip_chart({k: v for k, v in ratios.items() if k != TITLES["boost"]}))
    lines = [[title, *map(spread, by_set.values())] for title, by_set in ratios.items()]
    scale = [
        [row["name"].removeprefix("scale/"), duration(row["ours_ns"] / 1e9), times(row["ratio"])]
        for row in named(rows, "scale/(small-maps|ten-steps4)")
    ]
    return {
        "search": table(["Query", *sets.values()], lines),
        "search-losses": losses(races, lambda row: tuple(row["name"].split("/")[::2])),
        "scale": table(["Case", "Each", "Times faster"], scale),
    }


def features_parts(rows: list[Row]) -> dict[str, str]:
    lines = [
        [title, *(spread(leads(named(rows, f"{via}/({pattern})/"))) for via in INTERFACES)]
        for title, pattern in FEATURE_GROUPS.items()
    ]
    return {"features": table(["Feature", *INTERFACES.values()], lines)}


def peers_parts(rows: list[Row]) -> dict[str, str]:
    lines = []
    for via, language in (("pypi", "Python"), ("npm", "JavaScript")):
        for feature, heats in grouped(named(rows, via), lambda row: row["feature"]).items():
            peers = {it: [row["rivals"][it]["ratio"] for row in heats] for it in heats[0]["rivals"]}
            ranked = sorted(peers, key=lambda name: geometric_mean(peers[name]))
            figures = ", ".join(f"{name} {spread(peers[name])}" for name in ranked)
            lines.append(f"- {language}. {TITLES[feature]}: {figures}")
    slowdowns = [
        times(geometric_mean(ratio for _, ratio in beside_cpp(named(rows, f".*/{name}/"), "js")))
        for name in ("path4", "distance4")
    ]
    return {
        "peers": "\n".join(lines),
        "wasm": "A path takes {} as long as in the native build, and a distance {}.".format(
            *slowdowns
        ),
    }


def threads_parts(rows: list[Row]) -> dict[str, str]:
    lines = [[row["name"], duration(row["seconds"]), times(row["ratio"])] for row in rows]
    return {"threads": table(["Batch, through Python", "Two threads", "Times one"], lines)}


PARTS: dict[str, Callable[[list[Row]], dict[str, str]]] = {
    "search": search_parts,
    "features": features_parts,
    "peers": peers_parts,
    "threads": threads_parts,
}


def update_page(suite: str, rows: list[Row]) -> None:
    """A part stands between the comments `<!-- NAME -->` and `<!-- end -->`."""
    page = PAGE.read_text()
    for name, text in PARTS[suite](rows).items():
        before, opening, rest = page.partition(f"<!-- {name} -->\n")
        page = f"{before}{opening}\n{text}\n\n{rest[rest.index('<!-- end -->') :]}"
    PAGE.write_text(page)
