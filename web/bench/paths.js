// Times paths beside the npm packages `pathfinding` and `easystarjs`, on the Moving AI maps in
// $LEEWAVE_DATA/maps. Arguments choose maps by a part of their names.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import EasyStar from "easystarjs";
import { Grid } from "leewave";
import PF from "pathfinding";

const QUERIES = 10;
const LEAST_MS = 50;

function readMap(file) {
  const rows = readFileSync(file, "utf8").trim().split(/\r?\n/).slice(4);
  const walls = rows.map((row) => Array.from(row, (symbol) => (".GS".includes(symbol) ? 0 : 1)));
  const lines = readFileSync(`${file}.scen`, "utf8").trim().split("\n").slice(1);
  const queries = Array.from({ length: QUERIES }, (_, i) => {
    const fields = lines[Math.floor(((i + 0.5) * lines.length) / QUERIES)].split(/\s+/).map(Number);
    return [
      [fields[5], fields[4]],
      [fields[7], fields[6]],
    ];
  });
  return { walls, queries };
}

/** Each makes, from a map, a function that returns a path's cells. Only that function is timed. */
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

const folder = join(process.env.LEEWAVE_DATA ?? "", "maps");
const wanted = process.argv.slice(2);
const names = readdirSync(folder).filter(
  (name) => name.endsWith(".map") && (!wanted.length || wanted.some((part) => name.includes(part))),
);

console.log("| Map | Leewave, µs | pathfinding, µs | easystarjs, µs | Times the faster |");
console.log("| --- | ---: | ---: | ---: | ---: |");
let logSum = 0;
for (const name of names) {
  const { walls, queries } = readMap(join(folder, name));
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
