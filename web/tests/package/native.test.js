// The same levels through this package and through the native command, which LEEWAVE_COMMAND names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { check, Level, replay, solve } from "leewave";

import { recordedLevels, withoutData } from "./support.js";

const command = process.env.LEEWAVE_COMMAND;

function native(level, ...args) {
  const input = JSON.stringify(level);
  return JSON.parse(spawnSync(command, [...args, "-", "--json"], { input }).stdout);
}

for (const file of ["puzzles", "rules", "mechanics"]) {
  test(`the answers on ${file} are the recorded ones`, { skip: withoutData }, () => {
    for (const { name, level, cost, softlock } of recordedLevels(file)) {
      const route = solve(level);
      assert.equal(route.cost, cost, name);
      if (cost !== null) assert.equal(replay(level, route.steps).status, "won", name);
      if (softlock !== undefined) assert.equal(check(level).softlock !== null, softlock, name);
    }
  });
}

const skip = withoutData || (!command && "LEEWAVE_COMMAND is not set");

test("routes and softlocks on mechanics are the native ones", { skip }, () => {
  for (const { name, level } of recordedLevels("mechanics").slice(0, 100)) {
    assert.deepEqual(solve(level).steps, native(level, "solve").steps, name);
    assert.deepEqual(check(level).softlock, native(level, "check").softlock, name);
  }
});

for (const file of ["puzzles", "rules"]) {
  test(`routes, softlocks and paths on ${file} are the native ones`, { skip }, () => {
    for (const { name, level } of recordedLevels(file)) {
      assert.deepEqual(check(level).softlock, native(level, "check").softlock, name);
      const parsed = new Level(level);
      const [from, to] = [parsed.starts[0], parsed.keys[0]?.cell ?? parsed.exits[0]];
      for (const moves of [4, 8]) {
        const [route, expected] = [
          solve(level, { moves }),
          native(level, "solve", `--moves=${moves}`),
        ];
        assert.deepEqual([route.cost, route.steps], [expected.cost, expected.steps], name);
        const { cost, cells } = parsed.grid({ moves }).path(from, to);
        const path = native(level, "path", `--moves=${moves}`, `--from=${from}`, `--to=${to}`);
        assert.deepEqual([cost, cells], [path.cost, path.path], name);
      }
    }
  });
}
