import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid, Index, LeewaveError } from "leewave";

import { isNear, randomFrom } from "./support.js";

const SIDE = 40;

function gridWith(costOf) {
  const random = randomFrom(1);
  const cost = Array.from({ length: SIDE * SIDE }, () => (random(5) ? costOf(random) : Infinity));
  const cells = Array.from({ length: 20 }, () => [random(SIDE), random(SIDE)]);
  return [new Grid({ cost, shape: [SIDE, SIDE], moves: 8 }), cells];
}

test("an index answers as its grid does, also from its bytes", () => {
  for (const costOf of [() => 1, (random) => 1 + random(9), (random) => 0.3 + random(9)]) {
    const [grid, cells] = gridWith(costOf);
    const index = Index.fromBytes(grid.index().toBytes());
    const found = index.distanceMatrix(cells);
    grid.distanceMatrix(cells).forEach((cost, i) => assert.ok(isNear(found[i], cost)));
    assert.deepEqual(index.distances(cells.slice(0, 1), cells.slice(1, 2))[0], found[1]);
    for (const goal of cells) {
      const path = index.path(cells[0], goal);
      assert.equal(path.cost ?? Infinity, index.distance(cells[0], goal));
      assert.deepEqual(index.nextStep(cells[0], goal), path.cells[1] ?? null);
    }
    assert.ok(index.memory > index.toBytes().length);
  }
});

test("building reports progress, and ends on request or at the memory limit", () => {
  const [grid, cells] = gridWith(() => 1);
  const shares = [];
  grid.index({ progress: (done) => shares.push(done) });
  assert.equal(shares.at(-1), 1);
  assert.throws(() => grid.index({ cancelled: () => true }), /cancelled/);
  assert.throws(() => grid.index({ memoryLimit: 9000 }), /this index would take/);
  const expected = grid.distanceMatrix(cells);
  assert.deepEqual(grid.distanceMatrix(cells, cells, { progress: () => grid.dispose() }), expected);
});

test("bytes that are no whole index are refused", () => {
  const bytes = gridWith(() => 1)[0]
    .index()
    .toBytes();
  assert.throws(() => Index.fromBytes(bytes.subarray(0, 500)), /cut short/);
  bytes[bytes.length >> 1] ^= 1;
  assert.throws(() => Index.fromBytes(bytes), /damaged/);
  assert.throws(() => Index.fromBytes("map.lwi"), LeewaveError);
});
