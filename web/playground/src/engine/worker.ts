// The only part of the page that runs Leewave.
import { check, Level, solve, type LevelForm, type Progress } from "leewave";

import { MAX_SIDE, type Drawing } from "../drawing.ts";
import type { Answer, Reply, Request } from "./messages.ts";
import { wavesOf } from "./waves.ts";

const FIRST_LOOK_SECONDS = 0.2;
const FULL_SECONDS = 60;
const MEMORY_LIMIT = 512 << 20;

function send(reply: Reply): void {
  postMessage(reply);
}

function read(text: string): Drawing {
  const level = Level.parse(text);
  const [rows, cols] = level.shape;
  if (rows > MAX_SIDE || cols > MAX_SIDE) {
    throw new Error(
      `this level has ${rows} rows and ${cols} columns, and the playground shows at most ` +
        `${MAX_SIDE} of each; use the library or the command for it`,
    );
  }
  const { grid, legend = {}, objects = [], costs, consumable = [], goal } = level.toJSON();
  if (costs) throw new Error('the playground cannot paint on "costs"; put them in the legend');
  const symbols = grid.map((row) => Array.from(row));
  return { rows: symbols, meanings: level.legend, legend, objects, consumable, goal, moves: 4 };
}

/** A quick look comes first, so that there is a route to keep if the long search is stopped. */
function analyse(form: LevelForm, moves: 4 | 8): void {
  const level = new Level(form);
  const limits = (timeLimit: number) => ({ moves, timeLimit, memoryLimit: MEMORY_LIMIT });
  const findRoute = (seconds: number, progress?: (progress: Progress) => void) => {
    const began = performance.now();
    const route = solve(level, { ...limits(seconds), progress });
    return { route, milliseconds: performance.now() - began };
  };
  let found = findRoute(FIRST_LOOK_SECONDS);
  let report = check(level, limits(FIRST_LOOK_SECONDS));
  const sendAnswer = (more: boolean) => {
    const waves = wavesOf(level, { moves }, found.route, report);
    const answer: Answer = { ...found, starts: level.starts, report, waves };
    send({ type: "answer", answer, more });
  };

  if (found.route.stoppedBy) {
    sendAnswer(true);
    found = findRoute(FULL_SECONDS, (progress) => {
      send({ type: "progress", progress, more: true });
    });
  }
  if (!report.complete) {
    sendAnswer(true);
    report = check(level, limits(FULL_SECONDS));
  }
  sendAnswer(false);
}

onmessage = ({ data: request }: MessageEvent<Request>) => {
  try {
    if (request.type === "read") send({ type: "drawing", drawing: read(request.text) });
    else if (request.type === "write")
      send({ type: "text", text: String(new Level(request.form)) });
    else analyse(request.form, request.moves);
  } catch (error) {
    send({ type: "error", message: (error as Error).message });
  }
};
