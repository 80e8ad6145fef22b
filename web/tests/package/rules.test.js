// Terrain that needs a key, links, switches, ice, conveyors, fragile floor, blocks and floors.
import assert from "node:assert/strict";
import { test } from "node:test";

import { check, LeewaveError, Level, replay, solve, stageMap } from "leewave";

const legend = {
  "~": { needs: "f" },
  "/": { switch: "lamp" },
  "|": { gate: "lamp" },
  "=": "ice",
  "<": { conveyor: "left" },
  "%": "fragile",
  o: "block",
  "*": { block: true, plate: "weight" },
  0: { link: [0, 0], forced: true },
};
const level = (...grid) => new Level({ grid, legend });

test("each rule holds, and replay names the one that is broken", () => {
  for (const [row, cost, moves, violation] of [
    ["f@~$", 4, "R", "needs"],
    ["/@|$", 4, "R", "gate"],
    ["@=.$", 3, "RL", "dictated"],
    ["@<$", null, "RR", "dictated"],
    ["a%@A$", null, "LLR", "fragile"],
    ["@o$", null, "R", "block"],
    ["$#@0.", 2, "RR", "dictated"],
  ]) {
    assert.deepEqual(
      [solve(level(row)).cost, replay(level(row), moves).violation],
      [cost, violation],
      row,
    );
  }
});

test("replay lists what each step changes", () => {
  assert.deepEqual(replay(level("@/%o.|$"), "RRR").changes, [
    { step: 0, event: "gate_opens", cell: [0, 5], to: [0, 5] },
    { step: 1, event: "floor_breaks", cell: [0, 2], to: [0, 2] },
    { step: 2, event: "block_moves", cell: [0, 3], to: [0, 4] },
  ]);
});

test("a Level lists its blocks and flags", () => {
  const { blocks, flags, floors } = level("@/|*$");
  assert.deepEqual([blocks, floors], [[[0, 3]], []]);
  assert.deepEqual(flags, [
    { name: "lamp", switches: [[0, 1]], plates: [], gates: [[0, 2]], startsOn: false },
    { name: "weight", switches: [], plates: [[0, 3]], gates: [], startsOn: true },
  ]);
});

test("a softlock has its place on a floor, and can be allowed", () => {
  const floors = [{ name: "cellar", at: [0, 2], size: [1, 3], origin: [7, 10] }];
  const pit = new Level({ grid: [".#$@0"], legend, floors });
  assert.deepEqual(pit.floors, floors);
  assert.deepEqual(check(pit).softlock.place, { floor: "cellar", x: 12, y: 7 });
  const { status, softlock, allowsSoftlocks } = check(pit, { allowSoftlocks: true });
  assert.deepEqual([status, softlock, allowsSoftlocks], ["passed", null, true]);
  assert.equal(check(level("@<$"), { allowSoftlocks: true }).status, "unsolvable");
  assert.throws(() => check(pit, { allowSoftlocks: "yes" }), /allowSoftlocks/);
});

test("a grid has what is closed as walls, and refuses what dictates a step", () => {
  assert.equal(level("@~$").grid().distance([0, 0], [0, 2]), Infinity);
  assert.equal(level("@~|o$").grid({ openLocks: true }).distance([0, 0], [0, 4]), 4);
  for (const row of ["@=$", "@<$", "@0$"]) assert.throws(() => level(row).grid(), LeewaveError);
});

test("each cell has its stage", () => {
  assert.deepEqual(stageMap(["@aA$#."]), Int32Array.of(0, 0, 1, 1, -1, -1));
});
