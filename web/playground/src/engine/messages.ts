// What passes between the page and its workers.
import type { Cell, Change, LevelForm, Progress, Report, Route } from "leewave";

import type { Drawing } from "../drawing.ts";

/** The cells that the wave reaches on its way to one stop of the route. */
export interface Wave {
  /** Row-major indices, and the distance of each. */
  cells: Int32Array;
  distances: Float32Array;
  /** The greatest of those distances. */
  length: number;
  /** How many of the route's steps come before it. */
  stepsBefore: number;
}

export interface Answer {
  starts: readonly Cell[];
  /** The best so far. Nothing while the search goes on and has found none. */
  route: Route | undefined;
  report: Report;
  /** What the route's steps, and the softlock's, do to the level. */
  changes: { route: readonly Change[]; softlock: readonly Change[] };
  /** The names of the flags that are on when play begins. */
  flagsOn: readonly string[];
  /** None for a level that dictates steps. */
  waves: Wave[];
  /** The time that `solve` took. */
  milliseconds: number;
}

export type Request =
  | { type: "read"; text: string }
  | { type: "write"; form: LevelForm }
  | { type: "analyse"; form: LevelForm; allowSoftlocks: boolean | undefined };

/** A request has any number of replies with `more`, and then one without. */
export type Reply =
  | { type: "drawing"; drawing: Drawing; more?: false }
  | { type: "text"; text: string; more?: false }
  | { type: "answer"; answer: Answer; more: boolean }
  | { type: "progress"; progress: Progress; more: true }
  | { type: "error"; message: string; more?: false };
