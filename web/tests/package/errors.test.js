import assert from "node:assert/strict";
import { test } from "node:test";

import { check, Grid, LeewaveError, Level, solve } from "leewave";

const grid = new Grid({ passable: [[1, 1, 0]] });
const mask = (...values) => new Grid({ passable: [values] });

const MISTAKES = [
  ["an array that is not named", () => new Grid([[1]]), /name the array/],
  ["no array", () => new Grid({ moves: 4 }), /needs one of/],
  ["two masks", () => new Grid({ passable: [[1]], walls: [[0]] }), /not both/],
  ["no shape", () => new Grid({ passable: new Uint8Array(4) }), /give its shape/],
  ["a wrong shape", () => new Grid({ walls: new Uint8Array(5), shape: [2, 2] }), /5 values/],
  ["ragged rows", () => new Grid({ passable: [[1, 1], [1]] }), /row 1 of passable has 1/],
  ["rows of text", () => new Grid({ passable: ["..#"], shape: [1, 1] }), /at 0,0 is "..#"/],
  ["rows of symbols", () => new Grid({ passable: ["..#"] }), /new Level\(rows\)/],
  ["numbers for cells", () => grid.path(0, 0, 0, 1), /start is 0/],
  ["a cell for a portal", () => new Grid({ cost: [[1, 1]], portals: [[0, 1]] }), /cells that it/],
  ["a file's bytes", () => solve(Uint8Array.of(64, 97)), /utf8/],
  ["a row that is no text", () => solve(["@a", 3]), /grid\[1\]/],
  ["a line end within a row", () => solve(["@a\n.."]), /symbol/],
  ["a byte that is no bit", () => new Grid({ walls: Uint8Array.of(0, 100), shape: [1, 2] }), /0,1/],
  ["a value that would wrap to a bit", () => mask(1, 256), /at 0,1 is 256/],
  ["NaN in a mask", () => mask(NaN), /is NaN/],
  ["a negative cost", () => new Grid({ cost: [[1, -2.5]] }), /0,1.*-2\.5|-2\.5.*0,1/],
  ["six moves", () => new Grid({ passable: [[1]], moves: 6 }), /4 or 8/],
  ["a misspelt option", () => grid.path([0, 0], [0, 1], { fewest_turns: true }), /fewestTurns/],
  ["a cell outside", () => grid.path([0, 0], [0, 3]), /0,3.*outside/],
  ["a fraction of a cell", () => grid.path([0, 0.5], [0, 1]), /start is \[0, 0.5\]/],
  ["a point for a cell", () => grid.path([0, 0], { x: 1, y: 0 }), /goal is an object/],
  ["a cell that would wrap", () => grid.isOpen([2 ** 32, 0]), /whole numbers/],
  ["a source on a wall", () => grid.field([0, 2]), /wall/],
  ["too small an output", () => grid.field([0, 0], { out: new Int32Array(2) }), /2 places/],
  ["an unknown symbol", () => solve(["@%a"]), /%/],
  ["an unknown field", () => solve({ grid: ["@a"], gaol: "keys" }), /"gaol"/],
  ["nothing to reach", () => check(["@."]), /key|exit/],
  [
    "an infinite cost",
    () => solve({ grid: ["@~a"], legend: { "~": { cost: Infinity } } }),
    /finite/,
  ],
  ["no level", () => solve(undefined), /the level is undefined/],
  ["no time", () => solve(["@a"], { timeLimit: 0 }), /timeLimit is 0/],
  ["broken JSON", () => Level.parse('{"grid": ["@a"'), /line 1.*not valid JSON/],
];

for (const [name, mistake, message] of MISTAKES) {
  test(`${name} is an error that names the cause`, () => {
    assert.throws(mistake, (error) => {
      assert.ok(error instanceof LeewaveError, error.stack);
      assert.match(error.message, message);
      return true;
    });
  });
}

test("an edit that fails changes nothing", () => {
  assert.throws(
    () =>
      grid.setOpen([
        [0, 2],
        [5, 5],
      ]),
    /outside/,
  );
  assert.equal(grid.isOpen([0, 2]), false);
});

test("the engine still works after many errors", () => {
  for (let i = 0; i < 20_000; i++) assert.throws(() => grid.path([0, 0], [9, 9]), /outside/);
  assert.equal(grid.distance([0, 0], [0, 1]), 1);
});
