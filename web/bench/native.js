// Times paths with four moves beside the native command, which LEEWAVE_COMMAND names. The command
// runs on one thread, and only measures lengths; the package also returns every cell.
import { spawnSync } from "node:child_process";

import { Grid } from "leewave";

import { names, readMap } from "./maps.js";

const QUERIES = 150;
const ROUNDS = 4;

const fastest = (seconds) => (1e6 * Math.min(...Array.from({ length: ROUNDS }, seconds))) / QUERIES;

console.log("| Map | Package, µs | Native, µs | Ratio |\n| --- | ---: | ---: | ---: |");
let logSum = 0;
for (const name of names) {
  const { file, walls, lines, queries } = readMap(name, QUERIES);
  const grid = new Grid({ walls });
  const own = fastest(() => {
    const began = performance.now();
    for (const [start, goal] of queries) grid.path(start, goal);
    return (performance.now() - began) / 1000;
  });
  const args = ["scen", file, "-", "--moves=4", "--threads=1", "--json"];
  const input = ["version 1", ...lines].join("\n");
  const native = fastest(
    () => JSON.parse(spawnSync(process.env.LEEWAVE_COMMAND, args, { input }).stdout).seconds,
  );
  logSum += Math.log(own / native);
  console.log(
    `| ${name} | ${own.toFixed(1)} | ${native.toFixed(1)} | ${(own / native).toFixed(1)} |`,
  );
}
console.log(`| geometric mean | | | ${Math.exp(logSum / names.length).toFixed(1)} |`);
