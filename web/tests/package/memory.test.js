import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid } from "leewave";

test("grids need no freeing, even in a loop that never yields", () => {
  const kept = new Grid({ passable: [[1, 1]] });
  const cost = new Float64Array(512 * 512).fill(1.5);
  // Together these hold more than the 2 GiB that one WebAssembly memory can.
  for (let i = 0; i < 1200; i++) {
    assert.equal(new Grid({ cost, shape: [512, 512] }).distance([0, 0], [0, 2]), 3);
  }
  assert.ok(process.memoryUsage().rss < 2 ** 30, `${process.memoryUsage().rss} bytes are in use`);
  assert.equal(kept.distance([0, 0], [0, 1]), 1);
});

test("a grid that was disposed of says so", () => {
  const grid = new Grid({ passable: [[1]] });
  grid.dispose();
  grid.dispose();
  assert.throws(() => grid.field([0, 0]), /disposed/);
});

test("a result too large for the memory is an error, and the grid still works", () => {
  // 511 fields are 4 MiB short of the whole memory, and the costs take that much.
  const grid = new Grid({ cost: new Uint8Array(1 << 20).fill(2), shape: [1024, 1024] });
  for (const count of [511, 5000]) {
    assert.throws(() => grid.fields(Array(count).fill([0, 0])), /out of memory/);
  }
  assert.equal(grid.distance([0, 0], [0, 9]), 18);
});
