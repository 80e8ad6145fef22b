"""The script that a user of the command would otherwise write, with the searches of plain.py.

plain_command.py QUESTION FILE [MOVES [ROW,COL...]]
"""

import json
import sys

import plain


def read_costs(file: str) -> list[list[int]]:
    with open(file) as lines:  # noqa: PTH123
        return [list(map(int, line.rstrip())) for line in lines]


def answer_level(question: str, file: str) -> None:
    with open(file) as text:  # noqa: PTH123
        rows = json.load(text)["grid"]
    if question == "solve":
        print(json.dumps({"cost": plain.collect_keys(rows)}))
    else:
        print(json.dumps({"softlock": plain.has_softlock(rows)}))


def answer_map(question: str, file: str, moves: str, *places: str) -> None:
    weighted = file.endswith(".digits")
    grid = plain.PlainMap(read_costs(file) if weighted else plain.read_mask(file), int(moves))
    cells = [(int(row), int(col)) for row, col in (place.split(",") for place in places)]
    search = grid.heap_search if weighted or moves == "8" else grid.queue_search
    if question == "field":
        field = search(cells[0])
        for first in range(0, len(field), grid.cols):
            print(",".join(map(str, field[first : first + grid.cols])))
    elif question == "path":
        cost = search(cells[0], cells[1])[grid.index(cells[1])]
        print(json.dumps({"cost": cost, "path": grid.path_to(cells[1])}))
    elif question == "tour":
        print(json.dumps({"cost": grid.tour_cost(cells[0], cells[1:])}))
    else:
        print(json.dumps({"count": grid.count_regions()}))


if __name__ == "__main__":
    (answer_level if sys.argv[1] in ("solve", "check") else answer_map)(*sys.argv[1:])
