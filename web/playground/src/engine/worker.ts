// The only part of the page that runs Leewave.
import { check, Level, solve, type LevelForm, type Route } from "leewave";

import { MAX_SIDE, type Drawing } from "../drawing.ts";
import type { Reply, Request } from "./messages.ts";
import { wavesOf } from "./waves.ts";

const FIRST_LOOK = { timeLimit: 0.2, memoryLimit: 512 << 20 };
const IN_FULL = { ...FIRST_LOOK, timeLimit: 60 };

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
  const { grid, legend = {}, objects = [], consumable = [], ...rules } = level.toJSON();
  const { goal, moves, diagonal, corners, ...others } = rules;
  const [other] = Object.keys(others);
  if (other) {
    throw new Error(
      `this level has "${other}", which the playground cannot show or keep; ` +
        "use the library or the command for it",
    );
  }
  const cells = { rows: grid.map((row) => Array.from(row)), meanings: level.legend };
  return { ...cells, legend, objects, consumable, goal, moves, diagonal, corners };
}

/** Stop ends the worker, so whatever is found is sent at once. */
function analyse(form: LevelForm): void {
  const level = new Level(form);
  let report = check(level, FIRST_LOOK);
  let route: Route | undefined;
  let milliseconds = 0;
  let isSent = false;
  const sendAnswer = (more: boolean) => {
    const waves = wavesOf(level, route, report);
    const answer = { starts: level.starts, route, report, waves, milliseconds };
    send({ type: "answer", answer, more });
    isSent = true;
  };

  const began = performance.now();
  route = solve(level, {
    ...IN_FULL,
    onRoute: (better) => {
      [route, isSent] = [better, false];
      milliseconds = performance.now() - began;
    },
    // A quick search never gets here, and so is not held up by answers that would only flicker.
    progress: (progress) => {
      if (!isSent) sendAnswer(true);
      send({ type: "progress", progress, more: true });
    },
  });
  milliseconds = performance.now() - began;
  if (!report.complete) {
    sendAnswer(true);
    report = check(level, IN_FULL);
  }
  sendAnswer(false);
}

onmessage = ({ data: request }: MessageEvent<Request>) => {
  try {
    if (request.type === "read") send({ type: "drawing", drawing: read(request.text) });
    else if (request.type === "write")
      send({ type: "text", text: String(new Level(request.form)) });
    else analyse(request.form);
  } catch (error) {
    send({ type: "error", message: (error as Error).message });
  }
};
