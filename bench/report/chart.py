"""Draws ratios as an SVG chart. It paints no background, and its colours read on light and dark."""

import math
from collections.abc import Iterator
from statistics import geometric_mean

from gaps import times

WIDTH, LEFT, RIGHT, TOP, LANE, GAP = 760, 210, 700, 64, 19, 18
GREY, COLOURS = "#7d838c", ("#2f81f7", "#cf6a12")

Ratios = dict[str, dict[str, list[float]]]


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = GREY) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y}" r="4" fill="{colour}" fill-opacity=".55"/>'


def upright(x: float, top: float, bottom: float, style: str) -> str:
    return f'<path d="M{x:.1f} {top}V{bottom}" {style}/>'


def shapes(ratios: Ratios, bottom: int) -> Iterator[str]:
    powers = [math.log2(it) for sets in ratios.values() for maps in sets.values() for it in maps]
    low, high = math.floor(min(*powers, 0)), math.ceil(max(*powers, 1))

    def x_of(ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log2(ratio) - low) / (high - low)

    yield text(0, 16, "Times faster than the best tuned scalar search, on one thread")
    for i, label in enumerate(next(iter(ratios.values()))):
        yield dot(5 + 110 * i, 36, COLOURS[i]) + text(15 + 110 * i, 41, label)
    yield upright(260, 28, 44, f'stroke="{GREY}" stroke-width="3"') + text(
        270, 41, "Geometric mean"
    )
    for ratio in (2.0**power for power in range(low, high + 1)):
        style = f'stroke="{GREY}" stroke-opacity="{1 if ratio == 1 else 0.25}"'
        yield upright(x_of(ratio), TOP - 6, bottom, style)
        yield text(x_of(ratio), bottom + 18, f"{ratio:g}×", "middle")

    y = TOP + LANE // 2
    for title, sets in ratios.items():
        yield text(0, y + LANE / 2 + 5, title)
        for colour, maps in zip(COLOURS, sets.values(), strict=True):
            if maps:
                mean = geometric_mean(maps)
                yield "".join(dot(x_of(ratio), y, colour) for ratio in maps)
                yield upright(x_of(mean), y - 9, y + 9, f'stroke="{colour}" stroke-width="3"')
                yield text(WIDTH - 4, y + 5, times(mean), "end", colour)
            y += LANE
        y += GAP


def strip_chart(ratios: Ratios) -> str:
    """A band for each query, with a lane for each of two sets of maps, and a dot for each map."""
    bottom = TOP + len(ratios) * (len(COLOURS) * LANE + GAP) - GAP + 6
    size = f'width="{WIDTH}" height="{bottom + 26}" viewBox="0 0 {WIDTH} {bottom + 26}"'
    font = 'font-family="system-ui, sans-serif" font-size="14"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    return "\n".join([head, *shapes(ratios, bottom), "</svg>\n"])
