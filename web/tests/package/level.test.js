import assert from "node:assert/strict";
import { test } from "node:test";

import { check, Level, replay, solve } from "leewave";

import { hardLevel } from "./support.js";

const ROWS = ["@.a..", "###.#", "b.A.B"];

test("a level may be an object, rows, text or a Level", () => {
  const texts = [
    `\n  ${ROWS.join("\n  ")}\n`,
    `\uFEFF${ROWS.join("\r\n")}\r\n`,
    ROWS.map((row) => [...row].join(",")).join("\n"),
    `\uFEFF${JSON.stringify({ grid: ROWS })}`,
  ];
  for (const level of [{ grid: ROWS }, ROWS, new Level(ROWS), ...texts]) {
    const { status, cost, lowerBound, keys, steps } = solve(level);
    assert.deepEqual(
      [status, cost, lowerBound, keys, steps.at(-1)],
      ["optimal", 8, 8, ["a", "b"], [0, 2, 0]],
    );
  }
});

test("a Level says what is in it, and survives JSON", () => {
  const legend = {
    "🗝": { key: "gold" },
    "+": { lock: "gold", count: 2 },
    ">": { one_way: "right" },
  };
  const level = Level.parse("@🗝>🗝+$", { legend, consumable: ["gold"] });
  assert.deepEqual(
    [level.shape, level.goal, level.starts, level.exits],
    [[1, 6], "exit", [[0, 0]], [[0, 5]]],
  );
  assert.deepEqual(level.keys[1], { name: "gold", cell: [0, 3] });
  assert.deepEqual(level.doors, [{ name: "gold", cells: [[0, 4]], count: 2 }]);
  assert.deepEqual(level.legend, { ...new Level(["."]).legend, ...legend });
  assert.equal(solve(JSON.stringify(level)).cost, 5);
  assert.equal(level.grid().path([0, 0], [0, 5]).status, "unreachable");
  assert.equal(level.grid({ openLocks: true }).path([0, 0], [0, 5]).cost, 5);
});

test("solve takes the movement and the goal", () => {
  const level = ["@..", ".$.", "..a"];
  assert.equal(solve(level, { moves: 8, diagonal: "one" }).cost, 1);
  assert.equal(solve(level, { goal: "keys+exit" }).cost, 6);
  assert.deepEqual([solve(["@Aa"]).status, solve(["@Aa"]).cost], ["unsolvable", null]);
});

test("each option overrides the level's own movement by itself", () => {
  const level = new Level({ grid: ["@#", ".$"], moves: 8, diagonal: "one", corners: "cut" });
  assert.deepEqual(level.movement, { moves: 8, diagonal: "one", corners: "cut" });
  assert.deepEqual(new Level(JSON.stringify(level)).grid().movement, level.movement);
  const costs = [{}, { moves: 4 }, { corners: "never" }].map((given) => solve(level, given).cost);
  assert.deepEqual(costs, [1, 2, 2]);
});

test("a legend takes thin walls", () => {
  const legend = { $: { exit: true, walls: ["left"] } };
  const level = new Level({ grid: ["@$", ".."], legend });
  assert.deepEqual(level.legend.$, legend.$);
  assert.equal(solve(level).cost, 3);
  assert.equal(replay(level, "R").violation, "thin_wall");
});

test("a key on a door opens, but is not checked", () => {
  const level = new Level({ grid: ["@A$"], objects: [{ at: [0, 1], is: { key: "a" } }] });
  assert.throws(() => check(level), /the key a at 0,1 would erase the lock A at 0,1/);
});

test("a softlock's steps replay, and strict fails what cannot be reached", () => {
  const level = { grid: [".A@aA$"], consumable: ["a"] };
  const report = check(level);
  assert.deepEqual(
    [report.status, report.solvable, report.requiredKeys],
    ["softlock", true, ["a"]],
  );
  assert.deepEqual(replay(level, report.softlock.steps).positions, [[0, 1]]);
  assert.equal(replay(level, "L").violation, "lock");
  assert.ok(report.description.startsWith(report.summary));
  assert.equal(check(["@$#a"]).status, "passed");
  assert.equal(check(["@$#a"], { strict: true }).status, "unreachable");
});

test("a limit or a cancellation ends a search with what it has", () => {
  assert.equal(solve(hardLevel(), { timeLimit: 0.05 }).stoppedBy, "time");
  let last;
  const route = solve(hardLevel(), {
    progress: (progress) => (last = progress),
    cancelled: () => typeof last?.cost === "number",
  });
  assert.deepEqual([route.status, route.stoppedBy], ["feasible", "cancelled"]);
  assert.ok(last.lowerBound <= route.cost && route.cost <= last.cost);
  assert.equal(replay(hardLevel(), route.steps).status, "won");
});

test("each better route is handed over while the search goes on", () => {
  const routes = [];
  const best = solve(hardLevel(), {
    onRoute: (route) => routes.push({ ...route, played: replay(hardLevel(), route.steps) }),
    cancelled: () => routes.length > 1,
  });
  assert.ok(routes[1].cost < routes[0].cost);
  for (const { status, cost, keys, played } of routes) {
    assert.deepEqual([status, played.status], ["feasible", "won"]);
    assert.deepEqual([cost, keys], [played.cost, played.keys]);
  }
  assert.deepEqual(best.steps, routes.at(-1).steps);
  assert.throws(() => solve(ROWS, { onRoute: true }), /onRoute/);
});

test("a Moving AI map is terrain, and not starts and locks", () => {
  const level = Level.parse("type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n");
  assert.deepEqual([level.rows, level.starts], [[".#.", "..#"], []]);
});

test("a callback may use the library, and what it throws is passed on", () => {
  const progress = () => {
    throw new SyntaxError(`cost ${solve(ROWS).cost}`);
  };
  assert.throws(() => solve(hardLevel(), { progress }), new SyntaxError("cost 8"));
});

test("levels that are used in turn, or after a bad one, keep their own cells", () => {
  const [near, far] = [new Level(["@a"]), Level.parse("@..a")];
  assert.equal(solve(near).cost, 1);
  assert.throws(() => solve(["@%a"]), /%/);
  assert.deepEqual(
    [near, far, far, near].map((level) => solve(level).cost),
    [1, 3, 3, 1],
  );
});
