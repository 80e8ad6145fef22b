// The lines that agents leave behind them.
import type { CellLike, Step } from "leewave";

import { stroke, type Pen } from "./pen.ts";

/** Walkers keep to their right by this much, so the way there and the way back both show. */
const LANE = 0.14;

const isJump = (from: CellLike, to: CellLike) =>
  Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])) > 1;

/** Each agent's cells after `time` steps. Within a step, the last of them lies between two cells. */
export function walksOf(
  starts: readonly CellLike[],
  steps: readonly Step[],
  time: number,
): CellLike[][] {
  const walks = starts.map((start) => [start]);
  steps.slice(0, Math.ceil(time)).forEach(([agent, row, col], index) => {
    const walk = walks[agent]!;
    const from = walk.at(-1)!;
    const share = Math.min(time - index, 1);
    if (share < 1 && isJump(from, [row, col])) return;
    walk.push([from[0] + share * (row - from[0]), from[1] + share * (col - from[1])]);
  });
  return walks;
}

/** The unit vector, as x and y, to the right of a step. */
function rightOf(from: CellLike | undefined, to: CellLike | undefined) {
  if (!from || !to || isJump(from, to)) return undefined;
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(down, across);
  return [-down / length, across / length] as const;
}

export function drawTrail(pen: Pen, walk: readonly CellLike[], colour: string, lanes: boolean) {
  const lane = lanes ? LANE : 0;
  const line = new Path2D();
  const jumps = new Path2D();
  walk.forEach((cell, index) => {
    const [x, y] = [cell[1] + 0.5, cell[0] + 0.5];
    const previous = walk[index - 1];
    const before = rightOf(previous, cell);
    const after = rightOf(cell, walk[index + 1]);
    if (previous && !before) {
      const [fromX, fromY] = [previous[1] + 0.5, previous[0] + 0.5];
      jumps.moveTo(fromX, fromY);
      jumps.quadraticCurveTo(
        (x + fromX) / 2 + (y - fromY) / 6,
        (y + fromY) / 2 - (x - fromX) / 6,
        x,
        y,
      );
    }
    if (!before) {
      line.moveTo(x + lane * (after?.[0] ?? 0), y + lane * (after?.[1] ?? 0));
      return;
    }
    const [nextX, nextY] = after ?? before;
    const straightness = 1 + before[0] * nextX + before[1] * nextY;
    if (straightness < 0.5) {
      line.lineTo(x + lane * before[0], y + lane * before[1]);
      line.lineTo(x + lane * nextX, y + lane * nextY);
    } else {
      const reach = lane / straightness;
      line.lineTo(x + reach * (before[0] + nextX), y + reach * (before[1] + nextY));
    }
  });
  const width = Math.max(0.13, 2 / pen.getTransform().a);
  stroke(pen, line, width, colour);
  pen.setLineDash([0.01, 2 * width]);
  stroke(pen, jumps, 0.8 * width, colour);
  pen.setLineDash([]);
}

/** True if the walk comes back to a cell, and so needs lanes. */
export function retraces(walk: readonly CellLike[]): boolean {
  return new Set(walk.map((cell) => cell.join())).size < walk.length;
}
