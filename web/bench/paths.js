// Times paths with four moves beside the npm packages `pathfinding` and `easystarjs`.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import EasyStar from "easystarjs";
import { Grid } from "leewave";
import PF from "pathfinding";

import { names, readMap } from "./maps.js";

const QUERIES = 10;
const LEAST_MS = 50;

/** Each takes a map. Its `find` returns a path's cells, and only that is timed. */
const FINDERS = {
  leewave(walls) {
    const grid = new Grid({ walls });
    return { find: (start, goal) => grid.path(start, goal).cells };
  },
  pathfinding(walls) {
    // A search spoils its grid, so users must clone one for each. That is left out of the time.
    const finder = new PF.AStarFinder();
    let grid;
    return {
      prepare: () => (grid = new PF.Grid(walls)),
      find: (start, goal) => finder.findPath(start[1], start[0], goal[1], goal[0], grid),
    };
  },
  easystarjs(walls) {
    const finder = new EasyStar.js();
    finder.setGrid(walls);
    finder.setAcceptableTiles([0]);
    finder.enableSync();
    const find = (start, goal) => {
      let found;
      finder.findPath(start[1], start[0], goal[1], goal[0], (path) => (found = path));
      finder.calculate();
      return found;
    };
    return { find };
  },
};

/** The microseconds for each query in the fastest round, and the length of each path. */
function measure({ prepare, find }, queries) {
  let [best, spent, lengths] = [Infinity, 0, []];
  for (const began = performance.now(); performance.now() - began < LEAST_MS; spent = 0) {
    lengths = queries.map(([start, goal]) => {
      prepare?.();
      const before = performance.now();
      const { length } = find(start, goal);
      spent += performance.now() - before;
      return length;
    });
    best = Math.min(best, spent);
  }
  return { time: (1000 * best) / queries.length, lengths };
}

console.log("| Map | Leewave, µs | pathfinding, µs | easystarjs, µs | Times the faster |");
console.log("| --- | ---: | ---: | ---: | ---: |");
let logSum = 0;
for (const name of names) {
  const { walls, queries } = readMap(name, QUERIES);
  const [own, ...peers] = Object.values(FINDERS).map((make) => measure(make(walls), queries));
  if (peers.some(({ lengths }) => lengths.join() !== own.lengths.join())) {
    console.error(`${name}: the lengths of the paths differ`);
    process.exitCode = 1;
  }
  const ratio = Math.min(...peers.map(({ time }) => time)) / own.time;
  logSum += Math.log(ratio);
  const times = [own, ...peers].map(({ time }) => time.toFixed(1));
  console.log(`| ${name} | ${times.join(" | ")} | ${ratio.toFixed(0)} |`);
}
console.log(`| geometric mean | | | | ${Math.exp(logSum / names.length).toFixed(0)} |`);

const { length } = gzipSync(readFileSync("dist/index.js"), { level: 9 });
console.log(`\nThe module, with the engine in it, is ${Math.round(length / 1000)} kB gzipped.`);
