// Compiled, and not run, against the installed package: the types admit right uses and no wrong ones.
import { check, Grid, Level, replay, solve, type Cell, type Route } from "leewave";

const grid = new Grid({ passable: new Uint8Array(4), shape: [2, 2], moves: 8 });
export const cells = grid.path([0, 0], [1, 1], { form: "waypoints" }).cells satisfies Cell[];
export const field: Float32Array = grid.field([0, 0], { out: new Float32Array(4) });
export const route = solve({
  grid: ["@>a"],
  legend: { ">": { one_way: "right" } },
}) satisfies Route;
export const reason = check(new Level(["@$"])).softlock?.reason satisfies string | undefined;
const dungeon = new Level({
  grid: ["@/=$"],
  legend: { "/": { switch: "lamp", sets: "on" }, "=": "ice" },
  objects: [{ at: [0, 2], is: { link: [0, 0], forced: true } }],
  floors: [{ name: "hall", at: [0, 0], size: [1, 4] }],
});
export const allows = check(dungeon, { allowSoftlocks: true }).allowsSoftlocks satisfies boolean;
export const moved = replay(dungeon, "R").changes.map(({ to }) => to) satisfies Cell[];

// @ts-expect-error A gate is open when its flag is "on" or "off".
solve({ grid: ["@|$"], legend: { "|": { gate: "lamp", open_when: true } } });
// @ts-expect-error There may be no route.
export const cost: number = route.cost;
// @ts-expect-error A cell is a pair.
grid.path({ x: 0, y: 0 }, [1, 1]);
// @ts-expect-error There are four moves or eight.
solve(["@a"], { moves: 6 });
