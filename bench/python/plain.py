"""The searches that a user would otherwise write, on flat lists that are kept between queries."""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import inf, sqrt

Cell = tuple[int, int]

STRAIGHT = [(-1, 0, 1.0), (1, 0, 1.0), (0, -1, 1.0), (0, 1, 1.0)]
DIAGONAL = [(down, right, sqrt(2)) for down in (-1, 1) for right in (-1, 1)]


def read_mask(file: str) -> list[list[int]]:
    with open(file) as lines:  # noqa: PTH123 - importing pathlib takes longer than a small search
        return [[symbol != "#" for symbol in line.rstrip()] for line in lines]


class PlainMap:
    """A search returns each cell's distance, row after row. It is valid until the next search."""

    def __init__(self, costs: list[list[int]], moves: int = 4) -> None:
        self.rows, self.cols = len(costs), len(costs[0])
        self.costs = [cost for row in costs for cost in row]
        self.steps = STRAIGHT + DIAGONAL if moves == 8 else STRAIGHT
        self.distances = [inf] * len(self.costs)
        self.parents = [0] * len(self.costs)
        self.reached: list[int] = []

    def unused(self) -> "PlainMap":
        """A copy, whose first search does not have to clear up after a long one."""
        return PlainMap(
            [self.costs[at : at + self.cols] for at in range(0, len(self.costs), self.cols)],
            len(self.steps),
        )

    def index(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def begin(self, start: Cell) -> None:
        for at in self.reached:
            self.distances[at] = inf
        self.reached = [self.index(start)]
        self.distances[self.index(start)] = 0

    def queue_search(
        self, start: Cell, goal: Cell | None = None, limit: float = inf
    ) -> list[float]:
        self.begin(start)
        rows, cols, costs, distances = self.rows, self.cols, self.costs, self.distances
        parents, queue, target = self.parents, self.reached, goal and self.index(goal)
        for at in queue:
            if at == target or distances[at] >= limit:
                break
            row, col = divmod(at, cols)
            for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
                to = r * cols + c
                if 0 <= r < rows and 0 <= c < cols and costs[to] and distances[to] == inf:
                    distances[to], parents[to] = distances[at] + 1, at
                    queue.append(to)
        return distances

    def heap_search(self, start: Cell, goal: Cell | None = None) -> list[float]:
        """Dijkstra's algorithm, or A* if there is a goal."""
        self.begin(start)
        rows, cols, costs, distances = self.rows, self.cols, self.costs, self.distances
        saving = 2 - sqrt(2) if len(self.steps) == 8 else 0
        heap, target = [(0.0, 0.0, self.index(start))], goal and self.index(goal)
        while heap and heap[0][2] != target:
            _, negated, at = heappop(heap)
            if -negated > distances[at]:
                continue
            row, col = divmod(at, cols)
            for down, right, length in self.steps:
                r, c = row + down, col + right
                to = r * cols + c
                if not (0 <= r < rows and 0 <= c < cols and costs[to]):
                    continue
                if length > 1 and not (costs[at + right] and costs[to - right]):
                    continue
                estimate = offer = length * costs[to] - negated
                if offer >= distances[to]:
                    continue
                if distances[to] == inf:
                    self.reached.append(to)
                distances[to], self.parents[to] = offer, at
                if goal:
                    high, wide = abs(r - goal[0]), abs(c - goal[1])
                    estimate += high + wide - saving * min(high, wide)
                heappush(heap, (estimate, -offer, to))
        return distances

    def field(self, source: Cell, equal_steps: bool = True) -> list[float]:
        """In a new list, as the function that a user writes for a field has it."""
        self.distances, self.reached = [inf] * len(self.costs), []
        return self.queue_search(source) if equal_steps else self.heap_search(source)

    def path_to(self, goal: Cell) -> list[Cell]:
        path = [self.index(goal)]
        while path[-1] != self.reached[0]:
            path.append(self.parents[path[-1]])
        return [divmod(at, self.cols) for at in reversed(path)]

    def count_regions(self) -> int:
        labels, count = [0] * len(self.costs), 0
        for first, cost in enumerate(self.costs):
            if cost and not labels[first]:
                count += 1
                self.queue_search(divmod(first, self.cols))
                for at in self.reached:
                    labels[at] = count
        return count

    def tour_cost(self, start: Cell, waypoints: Sequence[Cell]) -> float:
        """A flood from each stop, and then Held and Karp's table of subsets."""
        stops = [self.index(cell) for cell in (*waypoints, start)]
        legs = [[field[at] for at in stops] for field in map(self.queue_search, waypoints)]
        best = {(1 << last, last): leg[-1] for last, leg in enumerate(legs)}
        for _ in legs[1:]:
            longer: dict[tuple[int, int], float] = {}
            for (visited, last), cost in best.items():
                for to, leg in enumerate(legs[last][:-1]):
                    if not visited >> to & 1:
                        state = (visited | 1 << to, to)
                        longer[state] = min(longer.get(state, inf), cost + leg)
            best = longer
        return min(best.values())


def walled(rows: Sequence[str]) -> tuple[str, tuple[int, ...]]:
    """The rows as one text with walls all around, and what each move adds to a place in it."""
    width = len(rows[0]) + 1
    return "#" * width + "#".join(rows) + "#" * (width + 1), (-width, -1, 1, width)


def collect_keys(rows: Sequence[str]) -> float:
    """The fewest steps that pick up every key: breadth first over (cell, keys held)."""
    cells, moves = walled(rows)
    bits = {key: 1 << i for i, key in enumerate(filter(str.islower, cells))}
    queue = [(cells.index("@"), 0)]
    steps = {queue[0]: 0}
    for state in queue:
        at, keys = state
        if keys == (1 << len(bits)) - 1:
            return steps[state]
        for move in moves:
            symbol = cells[at + move]
            if symbol == "#" or (symbol.isupper() and not keys & bits[symbol.lower()]):
                continue
            if (after := (at + move, keys | bits.get(symbol, 0))) not in steps:
                steps[after] = steps[state] + 1
                queue.append(after)
    return inf


def has_softlock(rows: Sequence[str]) -> bool:
    """Lists every (cell, items used, keys held), and walks back from those on an exit.

    Each door K uses up a key k.
    """
    cells, moves = walled(rows)
    bits = {at: 1 << i for i, at in enumerate(at for at, c in enumerate(cells) if c in "kK")}
    queue, winning = [(cells.index("@"), 0, 0)], []
    earlier: dict[tuple[int, int, int], list[tuple[int, int, int]]] = {queue[0]: []}
    for state in queue:
        at, used, held = state
        if cells[at] == "$":
            winning.append(state)
            continue
        for move in moves:
            after = (to := at + move, used, held)
            if bits.get(to, 0) & ~used:
                after = (to, used | bits[to], held + (1 if cells[to] == "k" else -1))
            if cells[to] == "#" or after[2] < 0:
                continue
            if after not in earlier:
                earlier[after] = []
                queue.append(after)
            earlier[after].append(state)
    for state in winning:
        winning.extend(earlier.pop(state, []))
    return bool(winning and earlier)
