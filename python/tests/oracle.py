"""Slow, obvious searches to compare the engine with. They share no code with it."""

import heapq
import itertools
import math
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

import leewave as lw

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
DIAGONALS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
WALLS_BESIDE = {"never": 0, "cut": 1, "squeeze": 2}


@dataclass
class Map:
    """The arguments of a Grid, and the rules of movement as the manual gives them."""

    passable: np.ndarray
    cost: np.ndarray | None = None
    moves: int = 4
    diagonal: str = "sqrt2"
    corners: str = "never"
    one_way: dict = field(default_factory=dict)
    portals: list = field(default_factory=list)
    thin_walls: dict = field(default_factory=dict)
    links: list = field(default_factory=list)

    def grid(self):
        return lw.Grid(**vars(self))

    def open_cells(self):
        return [tuple(cell) for cell in np.argwhere(self.passable).tolist()]

    def is_open(self, cell):
        rows, cols = self.passable.shape
        return 0 <= cell[0] < rows and 0 <= cell[1] < cols and bool(self.passable[cell])

    def price(self, cell):
        return 1.0 if self.cost is None else float(self.cost[cell])

    def is_walled(self, a, b):
        """Is there a thin wall between two cells that lie side by side?"""
        return any(
            ARROWS[side] == (other[0] - cell[0], other[1] - cell[1])
            for cell, other in [(a, b), (b, a)]
            for side in self.thin_walls.get(cell, [])
        )

    def walks(self, cell):
        """(cell, cost) for each step to a neighbour."""
        row, col = cell
        for down, right in [*ARROWS.values(), *(DIAGONALS if self.moves == 8 else [])]:
            to = (row + down, col + right)
            if not self.is_open(to):
                continue
            arrows = [ARROWS[self.one_way[end]] for end in (cell, to) if end in self.one_way]
            if any(down * a + right * b < 0 for a, b in arrows):
                continue
            beside = [(row + down, col), (row, col + right)]
            if self.thin_walls and any(self.is_walled(a, b) for a in (cell, to) for b in beside):
                continue
            length = 1
            if down and right:
                walls = 2 - self.is_open((row + down, col)) - self.is_open((row, col + right))
                if walls > WALLS_BESIDE[self.corners]:
                    continue
                length = math.sqrt(2) if self.diagonal == "sqrt2" else 1
            yield to, length * self.price(to)

    def steps(self, cell):
        yield from self.walks(cell)
        for portal in self.portals:
            if cell in portal:
                yield from (
                    (to, self.price(to)) for to in portal if to != cell and self.is_open(to)
                )
        for start, to, length in self.links:
            if start == cell and self.is_open(to):
                yield to, length * self.price(to)

    def field(self, sources, start_values=None, to_sources=False):
        edges = {cell: [] for cell in self.open_cells()}
        for cell in edges:
            for to, cost in self.steps(cell):
                edges[to if to_sources else cell].append((cell if to_sources else to, cost))
        starts = zip(start_values or [0] * len(sources), sources, strict=True)
        distances = np.full(self.passable.shape, math.inf)
        for cell, distance in dijkstra(starts, edges.get).items():
            distances[cell] = distance
        return distances

    def replay(self, cells):
        """The cost of walking through `cells`; fails on a step that is not allowed."""
        pairs = itertools.pairwise(map(tuple, np.asarray(cells).tolist()))
        return sum(min(cost for to, cost in self.steps(a) if to == b) for a, b in pairs)

    def fewest_turns(self, start, goal):
        """A search over (cell, heading), in which a turn costs far less than any detour."""
        turn = 1e-6

        def steps(state):
            cell, heading = state
            for to, cost in self.walks(cell):
                way = (to[0] - cell[0], to[1] - cell[1])
                yield (to, way), cost + (turn if heading not in ((0, 0), way) else 0)

        reached = dijkstra([(0, (start, (0, 0)))], steps)
        best = min(cost for (cell, _), cost in reached.items() if cell == goal)
        return round((best - self.field([start])[goal]) / turn)


def dijkstra(starts, steps):
    """The least cost of each state, from (cost, state) pairs."""
    queue, order, settled = [], itertools.count(), {}
    for cost, state in starts:
        heapq.heappush(queue, (cost, next(order), state))
    while queue:
        cost, _, state = heapq.heappop(queue)
        if state not in settled:
            settled[state] = cost
            for to, more in steps(state):
                heapq.heappush(queue, (cost + more, next(order), to))
    return settled


def random_map(seed, largest=40, **fixed):
    """A map with a random mix of every movement option, but for those that are given."""
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(1, largest + 1, 2))
    passable = rng.random(shape) >= rng.choice([0, 0.1, 0.25, 0.4])
    passable[tuple(rng.integers(shape))] = True
    cells = [tuple(cell) for cell in rng.permutation(np.argwhere(passable)).tolist()]
    costs = [None, None, rng.integers(1, 10, shape), rng.uniform(0.05, 5, shape)]
    options = {"cost": costs[rng.integers(4)], "moves": int(rng.choice([4, 8]))} | fixed
    if options["moves"] == 8:
        options.setdefault("diagonal", str(rng.choice(["sqrt2", "one"])))
        options.setdefault("corners", str(rng.choice(list(WALLS_BESIDE))))
    if rng.random() < 0.4:
        options.setdefault("one_way", {c: str(rng.choice(list(ARROWS))) for c in cells[::7]})
    if rng.random() < 0.4 and len(cells) > 5:
        options.setdefault("portals", [cells[-2:], cells[-5:-2]])
    if rng.random() < 0.4:
        sides = {c: rng.choice(list(ARROWS), 2).tolist() for c in cells[1::5]}
        options.setdefault("thin_walls", sides)
    return Map(passable, **options)


def pick(cells, count, seed):
    return [cells[i] for i in np.random.default_rng(seed).integers(len(cells), size=count)]


def as_floats(distances):
    """Distances of any type, with inf where a cell is not reached."""
    if distances.dtype.kind == "f":
        return distances
    unreachable = np.iinfo(distances.dtype).max
    return np.where(distances == unreachable, np.inf, distances)


def assert_distances(actual, expected):
    """Integer answers are exact, and others right to a part in a million."""
    tolerance = 1e-6 if actual.dtype.kind == "f" else 0
    np.testing.assert_allclose(as_floats(actual), expected, rtol=tolerance, atol=tolerance)


def touches(a, b, wall):
    """Does the line between the centres of cells a and b meet the closed square of `wall`?"""
    low, high = Fraction(0), Fraction(1)
    for start, end, centre in zip(a, b, wall, strict=True):
        if start == end:
            if start != centre:
                return False
            continue
        edges = [Fraction(2 * (centre - start) + side, 2 * (end - start)) for side in (-1, 1)]
        low, high = max(low, min(edges)), min(high, max(edges))
    return low <= high
