// One feature on one input: Leewave's way and its rivals'. bench/README.md has the rules of timing,
// and the forms of the plan and of the results.
//
// A contest is `{ queries, ours, rivals }`. A contender is a function of `(count, answers)`: it
// answers the first `count` queries, and if it is given a list, adds a number for each. It may
// return the seconds that it wants left out of its time.
import { readFileSync } from "node:fs";

import { UNREACHABLE } from "leewave";

const RIVAL_SECONDS = 0.005;
const REPEAT_SECONDS = 0.006;
const WARMING_MS = 50;

/** Calls `run(index)` for each query. `read` turns a result into its number, and is not timed. */
export function each(run, read = Number) {
  return (count, answers) => {
    for (let index = 0; index < count; index++) {
      const result = run(index);
      answers?.push(read(result));
    }
  };
}

export function sumReached(distances) {
  let sum = 0;
  for (let i = 0; i < distances.length; i++) sum += distances[i] < UNREACHABLE ? distances[i] : 0;
  return sum;
}

export const linesOf = (file) => readFileSync(file, "latin1").trimEnd().split("\n");

function readMap(entry) {
  const lines = linesOf(`${entry.file}.digits`);
  const costs = new Uint8Array(readFileSync(`${entry.file}.digits`))
    .filter((byte) => byte !== 10)
    .map((digit) => digit - 48);
  return { ...entry, shape: [lines.length, lines[0].length], costs, open: costs.map(Math.sign) };
}

function secondsFor(contender, count) {
  const began = performance.now();
  const leftOut = contender(count) ?? 0;
  return (performance.now() - began) / 1000 - leftOut;
}

function bestSeconds(contender, count) {
  let best = Infinity;
  for (const end = performance.now() + 1000 * REPEAT_SECONDS; performance.now() < end;) {
    best = Math.min(best, secondsFor(contender, count));
  }
  return best;
}

function answersOf(contender, count) {
  const answers = [];
  contender(count, answers);
  return answers;
}

/** The first query tells how many fit in the rival's time. */
function race({ queries, ours }, rival) {
  const fit = queries === 1 ? 1 : Math.floor(RIVAL_SECONDS / secondsFor(rival, 1));
  const count = Math.max(1, Math.min(fit, queries));
  const answers = answersOf(rival, count);
  return { answers, ratio: bestSeconds(rival, count) / bestSeconds(ours, count) };
}

const warmed = new Set();

/** Node compiles a function well only once it has been busy, in WebAssembly too. */
function warmUp(feature, contenders) {
  if (warmed.has(feature)) return;
  warmed.add(feature);
  for (const contender of contenders) {
    for (const end = performance.now() + WARMING_MS; performance.now() < end;) contender(1);
  }
}

function judge(entry, contests) {
  for (const [feature, contest] of Object.entries(contests)) {
    if (!entry.features.includes(feature)) continue;
    const { queries, ours, rivals = {} } = contest;
    warmUp(feature, [ours, ...Object.values(rivals)]);
    const row = { feature, input: entry.name, answers: answersOf(ours, queries), rivals: {} };
    row.seconds = bestSeconds(ours, queries) / queries;
    for (const [name, rival] of Object.entries(rivals)) row.rivals[name] = race(contest, rival);
    console.log(JSON.stringify(row));
  }
}

export function followPlan(onMap, onLevel = () => ({})) {
  const plan = JSON.parse(readFileSync(0, "utf8"));
  for (const entry of plan.maps) judge(entry, onMap(readMap(entry)));
  for (const entry of plan.levels) judge(entry, onLevel(entry));
}
