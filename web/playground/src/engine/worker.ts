// The only part of the page that runs Leewave.
import { check, Level, replay, solve, type LevelForm, type Route, type Step } from "leewave";

import type { Reply, Request } from "./messages.ts";
import { drawingOf } from "./to-drawing.ts";
import { wavesOf } from "./waves.ts";

const FIRST_LOOK = { timeLimit: 0.2, memoryLimit: 512 << 20 };
const IN_FULL = { ...FIRST_LOOK, timeLimit: 60 };

function send(reply: Reply): void {
  postMessage(reply);
}

/** Stop ends the worker, so whatever is found is sent at once. */
function analyse(form: LevelForm, allowSoftlocks: boolean | undefined): void {
  const level = new Level(form);
  let report = check(level, { ...FIRST_LOOK, allowSoftlocks });
  let route: Route | undefined;
  let milliseconds = 0;
  let isSent = false;
  const flagsOn = level.flags.filter(({ startsOn }) => startsOn).map(({ name }) => name);
  const changesOf = (steps: Step[] = []) => replay(level, steps).changes;
  const sendAnswer = (more: boolean) => {
    const changes = { route: changesOf(route?.steps), softlock: changesOf(report.softlock?.steps) };
    const waves = wavesOf(level, route, changes.route);
    const answer = { starts: level.starts, route, report, changes, flagsOn, waves, milliseconds };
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
    report = check(level, { ...IN_FULL, allowSoftlocks });
  }
  sendAnswer(false);
}

onmessage = ({ data: request }: MessageEvent<Request>) => {
  try {
    if (request.type === "read")
      send({ type: "drawing", drawing: drawingOf(Level.parse(request.text)) });
    else if (request.type === "write")
      send({ type: "text", text: String(new Level(request.form)) });
    else analyse(request.form, request.allowSoftlocks);
  } catch (error) {
    send({ type: "error", message: (error as Error).message });
  }
};
