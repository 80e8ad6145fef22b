import type { Level } from "leewave";

import { MAX_SIDE, type Drawing } from "../drawing.ts";

/** Throws for a level that the page could not show, or would not give back whole. */
export function drawingOf(level: Level): Drawing {
  const [rows, cols] = level.shape;
  if (rows > MAX_SIDE || cols > MAX_SIDE) {
    throw new Error(
      `this level has ${rows} rows and ${cols} columns, and the playground shows at most ` +
        `${MAX_SIDE} of each; use the library or the command for it`,
    );
  }
  const {
    grid,
    legend = {},
    objects = [],
    floors = [],
    consumable = [],
    ...rules
  } = level.toJSON();
  const { goal, moves, diagonal, corners, ...others } = rules;
  const [other] = Object.keys(others);
  if (other) {
    throw new Error(
      `this level has "${other}", which the playground cannot show or keep; ` +
        "use the library or the command for it",
    );
  }
  const cells = { rows: grid.map((row) => Array.from(row)), meanings: level.legend };
  return { ...cells, legend, objects, floors, consumable, goal, moves, diagonal, corners };
}
