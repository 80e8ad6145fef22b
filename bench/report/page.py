"""Rewrites the parts of docs/performance.md that come from a suite's results."""

import gzip
import re
from collections.abc import Callable, Iterable, Sequence
from statistics import geometric_mean
from textwrap import fill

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
LEVEL_SETS = {
    "proofs/vault": "`solve`: 81×81 maze, 26 keys and locks",
    "proofs/vault_40_loops_chained": "`solve`: the same with 40 loops and long chains of locks",
    "proofs/dungeon": "`solve`: 64 rooms, 26 keys and locks",
    "proofs/hall_60_keys": "`solve`: 128×128 hall, 60 keys",
    "large_dungeons/rooms_of_8": "`check`: 256×256 dungeon, 20 keys that 25 doors use up",
    "large_dungeons/side_of_1024": "`check`: the same at 1024×1024",
    "large_adventures/careful": "`check`: 5 floors, 100 rooms, 25 doors, ledges, switches, blocks",
    "large_adventures/few_spare_keys": "`check`: the same with one spare key in place of eight",
    "large_adventures/careless": "`check`: the same with ledges and switches put anywhere",
}
# The counters that hold a median and a worst time, and their unit in seconds.
SPREADS = {("median_us", "worst_us"): 1e-6, ("ms_median", "ms_most"): 1e-3}
FORMAT_GROUPS = {
    "Text, Moving AI or PGM, 4096²; one scalar flood": "read/(text|moving_ai|digits|pgm)/",
    "CSV, `.npy` or a pasted array, 4096²; the same": "read/(csv|npy|literal)/",
    "PNG, 4096²; libpng alone": "read/png",
    "JSON, 4096², Tiled or LDtk, 2048²; the parser alone": "read/(json|tm|ldtk)",
}
INTERFACES = {"cpp": "C++", "command": "the command", "python": "Python", "js": "JavaScript"}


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
        lines.append(f"- {TITLES.get(query, query)}: {', '.join(worst)}{more}")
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
    scale = {row["name"].removeprefix("scale/"): row for row in named(rows, "scale/")}
    return {
        "search": table(["Query", *sets.values()], lines),
        "search-losses": losses(races, lambda row: tuple(row["name"].split("/")[::2])),
        "scale": fill(
            "Stacks of 100,000 maps are {} as fast as a tuned queue at 16×16, and {} at 32×32. A"
            " ten-step path on 8192² takes {}, and {} on 256². A field of 16384² needs {} the"
            " memory of its output.".format(
                *(times(scale[f"small-maps{side}"]["ratio"]) for side in (16, 32)),
                *(duration(scale["ten-steps4"][key] / 1e9) for key in ("ours_ns", "rival_ns")),
                f"{scale['huge-field']['memory_over_output']:.2f}×",
            ),
            100,
        ),
    }


def features_parts(rows: list[Row]) -> dict[str, str]:
    lines = [
        [title, *(spread(leads(named(rows, f"{via}/({pattern})/"))) for via in INTERFACES)]
        for title, pattern in FEATURE_GROUPS.items()
    ]
    counts = [
        f"{sum(ratio < 1 for ratio in ratios)} of {len(ratios)} in {title}"
        for via, title in INTERFACES.items()
        if (ratios := leads(named(rows, f"{via}/")))
    ]
    summary = fill(f"The rival is the faster in these cases: {', '.join(counts)}.", 100)
    header = ["Feature", "C++", "Command", "Python", "JavaScript"]
    return {"features": f"{table(header, lines)}\n\n{summary}"}


def peers_parts(rows: list[Row]) -> dict[str, str]:
    lines = []
    for via, language in (("pypi", "Python"), ("npm", "JavaScript")):
        for feature, heats in grouped(named(rows, via), lambda row: row["feature"]).items():
            peers = {it: [row["rivals"][it]["ratio"] for row in heats] for it in heats[0]["rivals"]}
            ranked = sorted(peers, key=lambda name: geometric_mean(peers[name]))
            figures = ", ".join(f"{name} {spread(peers[name])}" for name in ranked)
            lines.append(f"- {language}. {TITLES[feature]}: {figures}")
    size = len(gzip.compress((ROOT / "build/web/engine.wasm").read_bytes())) / 1000
    path, distance = (
        times(geometric_mean(ratio for _, ratio in beside_cpp(named(rows, f".*/{name}/"), "js")))
        for name in ("path4", "distance4")
    )
    wasm = (
        f"In WebAssembly, on the real maps, a path takes {path} as long as in the native build with"
        f" AVX-512, and a distance {distance}; the goal is 3×. The engine is {size:.0f} kB gzipped,"
        " and the goal is 250 kB."
    )
    return {"peers": "\n".join(lines), "wasm": fill(wasm, 100)}


def threads_parts(rows: list[Row]) -> dict[str, str]:
    lines = [[row["name"], duration(row["seconds"]), times(row["ratio"])] for row in rows]
    return {"threads": table(["Batch, through Python", "Two threads", "Times one"], lines)}


def levels_parts(rows: list[Row]) -> dict[str, str]:
    by_name = {row["name"]: row for row in rows}
    lines = []
    for name, title in LEVEL_SETS.items():
        row = by_name[name]
        counters, unit = next((keys, unit) for keys, unit in SPREADS.items() if keys[0] in row)
        lines.append([title, *(duration(row[key] * unit) for key in counters)])
    tour = duration(by_name["round_trip_of_50_waypoints"]["real_time"] / 1e3)
    few, many = (by_name[f"one_second/{keys}"]["worst_gap_percent"] for keys in (200, 1000))
    solving = times(by_name["small_puzzles"]["ratio"])
    checking = times(by_name["small_dungeons/against_every_state"]["ratio_median"])
    among = {
        question: times(by_name[f"small_adventures/{question}"]["ratio_median"])
        for question in ("check", "solve")
    }
    summary = (
        f"A round trip through 50 waypoints on 512×512 is proved in {tour}. Given one second, a"
        f" route through 200 keys is within {few:.1f}% of its lower bound, and one through 1,000"
        f" within {many:.1f}%. Beside tuned searches over every state, `solve` is {solving} as fast"
        f" on 30×30 puzzles with 6 keys, and `check` {checking} on 64×64 dungeons (the median)."
        f" On 64×64 dungeons with mechanisms, `check` is {among['check']} as fast and `solve`"
        f" {among['solve']}; the goal is 100×."
    )
    return {"levels": f"{table(['Levels', 'Median', 'Slowest'], lines)}\n\n{fill(summary, 100)}"}


def files_parts(rows: list[Row]) -> dict[str, str]:
    def slowest(pattern: str) -> str:
        return duration(max(row["real_time"] for row in named(rows, pattern)) / 1e3)

    def relative(pattern: str) -> str:
        return times(max(row["time_over_rival"] for row in named(rows, pattern)))

    lines = [[title, slowest(names), relative(names)] for title, names in FORMAT_GROUPS.items()]
    lines.append(["Draw a field as PNG, 4096²", slowest("draw/png"), ""])
    lines.append(["Draw a field as SVG, 1024²", slowest("draw/svg"), ""])
    return {"files": table(["Job, and its yardstick", "Time", "Over the yardstick's"], lines)}


PARTS: dict[str, Callable[[list[Row]], dict[str, str]]] = {
    "search": search_parts,
    "features": features_parts,
    "peers": peers_parts,
    "threads": threads_parts,
    "levels": levels_parts,
    "files": files_parts,
}


def update_page(suite: str, rows: list[Row]) -> None:
    """A part stands between the comments `<!-- NAME -->` and `<!-- end -->`."""
    page = PAGE.read_text()
    for name, text in PARTS[suite](rows).items():
        before, opening, rest = page.partition(f"<!-- {name} -->\n")
        page = f"{before}{opening}\n{text}\n\n{rest[rest.index('<!-- end -->') :]}"
    PAGE.write_text(page)
