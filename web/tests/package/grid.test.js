import assert from "node:assert/strict";
import { test } from "node:test";

import { DIRECTIONS, Grid, instructionSet, UNREACHABLE } from "leewave";

import { isNear, randomFrom, slowField } from "./support.js";

const ROOM = [
  [1, 1, 1],
  [0, 0, 1],
  [1, 1, 1],
];

test("the kernels use WebAssembly's vectors", () => {
  assert.equal(instructionSet(), "wasm");
});

const COSTS = {
  unit: () => 1,
  whole: (random) => 1 + random(9),
  fractional: (random) => 0.25 + random(1000) / 97,
};
for (const [kind, costOf] of Object.entries(COSTS)) {
  for (const moves of [4, 8]) {
    test(`fields and paths are exact with ${kind} costs and ${moves} moves`, () => {
      for (let seed = 0; seed < 25; seed++) {
        const random = randomFrom(seed);
        const [rows, cols, walls] = [1 + random(80), 1 + random(80), random(40)];
        const costs = Array.from({ length: rows }, () =>
          Array.from({ length: cols }, () => (random(100) < walls ? Infinity : costOf(random))),
        );
        const start = [random(rows), random(cols)];
        costs[start[0]][start[1]] = 1;
        const passable = costs.map((row) => row.map(Number.isFinite));
        const cost =
          kind === "unit" ? undefined : costs.map((row) => row.map((c) => Math.min(c, 99)));
        const grid = new Grid({ passable, cost, moves });

        const expected = slowField(costs, start, moves);
        for (const out of [undefined, new Float32Array(rows * cols)]) {
          const field = Array.from(grid.field(start, { out }), (d) =>
            d === UNREACHABLE ? Infinity : d,
          );
          assert.ok(
            field.every((distance, i) => isNear(distance, expected[i])),
            `seed ${seed}`,
          );
        }
        for (let query = 0; query < 10; query++) {
          const goal = [random(rows), random(cols)];
          const { cost: found, cells } = grid.path(start, goal);
          assert.ok(isNear(found ?? Infinity, expected[goal[0] * cols + goal[1]]), `seed ${seed}`);
          if (found === null) continue;
          assert.deepEqual([cells[0], cells.at(-1)], [start, goal]);
          const walked = cells.slice(1).reduce((sum, [row, col], i) => {
            const length = Math.hypot(row - cells[i][0], col - cells[i][1]);
            assert.ok(length < (moves === 4 ? 1.1 : 1.5));
            return sum + length * costs[row][col];
          }, 0);
          assert.ok(isNear(walked, found), `seed ${seed}`);
        }
      }
    });
  }
}

test("every kind of array makes the same grid", () => {
  const flat = ROOM.flat();
  const kinds = [Uint8Array, Uint8ClampedArray, Int8Array, Uint16Array, Int32Array, Float32Array];
  const grids = [
    ...kinds.map((Kind) => new Grid({ passable: Kind.from(flat), shape: [3, 3] })),
    new Grid({ passable: Uint8Array.of(7, ...flat).subarray(1), shape: [3, 3] }),
    new Grid({ passable: ROOM.map((row) => Uint8Array.from(row)) }),
    new Grid({ walls: flat.map((open) => !open), shape: [3, 3] }),
    new Grid({ cost: Float64Array.from(flat, (open) => 1 / open), shape: [3, 3] }),
  ];
  for (const grid of grids) assert.deepEqual([...grid.passable], flat);
});

test("no path is an answer with a status", () => {
  const grid = new Grid({ passable: [[1, 1, 0, 1]] });
  assert.deepEqual(grid.path([0, 0], [0, 3]), { status: "unreachable", cost: null, cells: [] });
  assert.equal(grid.path([0, 2], [0, 3]).status, "blocked_start");
  assert.equal(grid.path([0, 0], [0, 2]).status, "blocked_goal");
  assert.equal(grid.path([0, 0], [0, 3], { closest: true }).status, "closest");
  assert.deepEqual(grid.path([0, 0], [0, 0]), { status: "found", cost: 0, cells: [[0, 0]] });
  assert.equal(grid.distance([0, 0], [0, 3]), Infinity);
  assert.equal(grid.connected([0, 0], [0, 3]), false);
  assert.deepEqual(grid.regions(), { labels: Int32Array.of(1, 1, 0, 2), count: 2 });
});

test("a path takes its options, and the nearest of several goals", () => {
  const grid = new Grid({ passable: ROOM });
  assert.equal(
    grid.path(
      [0, 0],
      [
        [2, 0],
        [1, 2],
      ],
    ).cost,
    3,
  );
  const turns = grid.path([0, 0], [2, 0], { form: "waypoints", fewestTurns: true });
  assert.equal(turns.cells.join(" "), "0,0 0,2 2,2 2,0");
  const open = new Grid({ walls: new Uint8Array(40), shape: [5, 8], moves: 8 });
  assert.equal(open.path([0, 0], [4, 7], { form: "smooth" }).cells.length, 2);
  assert.deepEqual(open.movement, { moves: 8, diagonal: "sqrt2", corners: "never" });
});

test("fields take their options, and fill the caller's array", () => {
  const grid = new Grid({ cost: [[1, 5, 2]] });
  assert.deepEqual(grid.field([0, 0]), Int32Array.of(0, 5, 7));
  assert.deepEqual(grid.field([0, 0], { toSources: true }), Int32Array.of(0, 1, 6));
  assert.deepEqual(grid.field([0, 0], { limit: 5 }), Int32Array.of(0, 5, UNREACHABLE));
  assert.deepEqual(grid.field([0, 0], { startValues: [0.5] }), Float64Array.of(0.5, 5.5, 7.5));
  const out = new Float64Array(4).subarray(1);
  assert.equal(grid.field([0, 0], { out }), out);
  assert.deepEqual([...out], [0, 5, 7]);
  assert.deepEqual(grid.range([0, 1], 1), {
    cells: [
      [0, 0],
      [0, 1],
    ],
    distances: Float64Array.of(1, 0),
  });
});

test("batches agree with single queries", () => {
  const grid = new Grid({ passable: ROOM });
  const cells = [
    [0, 0],
    [2, 0],
  ];
  assert.deepEqual(
    grid.distances(cells, [
      [0, 2],
      [1, 0],
    ]),
    Int32Array.of(2, UNREACHABLE),
  );
  assert.deepEqual(grid.distanceMatrix(cells), Int32Array.of(0, 6, 6, 0));
  assert.deepEqual(
    [...grid.fields(cells)],
    cells.flatMap((cell) => [...grid.field(cell)]),
  );
  const tour = grid.tour(
    [0, 2],
    [
      [2, 0],
      [0, 1],
    ],
    { end: [2, 0] },
  );
  assert.deepEqual(
    [tour.status, tour.cost, tour.order, tour.cells.length],
    ["optimal", 6, [1, 0], 7],
  );
});

test("a flow field leads to the source in every direction, and through portals", () => {
  const grid = new Grid({ walls: new Uint8Array(27), shape: [3, 9], moves: 8 });
  grid.addPortal([
    [1, 1],
    [2, 8],
  ]);
  const flow = grid.flow([1, 1]);
  for (const row of [0, 1, 2]) {
    for (const col of [0, 1, 2]) {
      assert.deepEqual(flow.next([row, col]), row === 1 && col === 1 ? null : [1, 1]);
    }
  }
  assert.equal(DIRECTIONS[flow.directions[0]], "down_right");
  assert.deepEqual(flow.next([2, 8]), [1, 1]);
});

test("edits show in the next query, and not in a copy", () => {
  const grid = new Grid({ passable: ROOM });
  const copy = grid.copy();
  const distance = () => grid.distance([0, 0], [2, 0]);
  grid.setOpen([1, 0]);
  assert.equal(distance(), 2);
  grid.setCost([1, 0], 2.5);
  assert.deepEqual([distance(), grid.cost([1, 0])], [3.5, 2.5]);
  grid.setOneWay([1, 0], "up");
  assert.equal(distance(), 6);
  grid.setOneWay([1, 0], null);
  assert.equal(distance(), 3.5);
  assert.equal(copy.isOpen([1, 0]), false);
  assert.equal(grid.forAgent({ size: 2 }).isOpen([0, 0]), false);
});

test("a thin wall is walked around, both ways, until it is removed", () => {
  const [a, b] = [0, 1].map((col) => [0, col]);
  const passable = new Uint8Array(6).fill(1);
  const grid = new Grid({ passable, shape: [2, 3], thinWalls: [[b, ["left", "up"]]] });
  assert.deepEqual([grid.distance(a, b), grid.distance(b, a)], [3, 3]);
  grid.setThinWall(a, "right", false);
  assert.throws(() => grid.setThinWall(a, ["right", "north"]), /side is 'north'/);
  assert.equal(grid.distance(a, b), 1);
});

test("a link leads one way, at its length times the cost of its end", () => {
  const [a, b] = [0, 2].map((col) => [0, col]);
  const grid = new Grid({ cost: [[1, Infinity, 3]], links: [[a, b, 2.5]] });
  assert.deepEqual(grid.path(a, b), { status: "found", cost: 7.5, cells: [a, b] });
  assert.equal(grid.distance(b, a), Infinity);
  grid.addLink(b, a);
  assert.deepEqual(grid.flow(a).next(b), a);
  assert.throws(() => grid.addLink(a, b, 0), /length of 0/);
});

test("a flow field gives whole paths, through the arrows and portals that a grid is made with", () => {
  const [a, b, c, d] = [0, 1, 3, 4].map((col) => [0, col]);
  const grid = new Grid({
    cost: [[1, 2, Infinity, 3, 4]],
    oneWay: [[b, "right"]],
    portals: [[b, c]],
  });
  const path = { status: "found", cost: 9, cells: [a, b, c, d] };
  assert.deepEqual(
    [grid.flow(d).path(a), grid.flow(a, { toSources: false }).path(d)],
    [path, path],
  );
  assert.deepEqual(grid.flow(a).path(d), { status: "unreachable", cost: null, cells: [] });
});
