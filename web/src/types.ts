/** `[row, col]`, counted from zero at the top left. */
export type Cell = [row: number, col: number];
export type CellLike = readonly [row: number, col: number];
/** One cell, or a list of them. */
export type Cells = CellLike | readonly CellLike[];
export type Shape = readonly [rows: number, cols: number];

/** One move: an agent enters a cell. Agents count from zero, in reading order. */
export type Step = [agent: number, row: number, col: number];
export type Arrow = "up" | "down" | "left" | "right";
export type Goal = "keys" | "exit" | "keys+exit";

export interface Movement {
  /** 4 by default. */
  moves?: 4 | 8 | undefined;
  /** The length of a diagonal step: `"sqrt2"` by default. */
  diagonal?: "sqrt2" | "one" | undefined;
  /** How many of the two cells beside a diagonal may be walls: none (default), one or both. */
  corners?: "never" | "cut" | "squeeze" | undefined;
}

/** How far a long search has come. */
export interface Progress {
  seconds: number;
  /** Of the best route so far; null before the first. */
  cost: number | null;
  lowerBound: number;
  states: number;
}

/** What either of these throws ends the search, and is passed on. */
export interface Callbacks {
  /** Called about ten times a second, and never by a search that ends sooner. */
  progress?: ((progress: Progress) => void) | undefined;
  /** Asked about every 20 ms. True ends the search, as a limit does. */
  cancelled?: (() => boolean) | undefined;
}

/** When a search gives up and returns what it has. A limit never throws. */
export interface Limits extends Pick<Callbacks, "cancelled"> {
  /** In seconds: 60 by default, and `Infinity` for none. */
  timeLimit?: number | undefined;
  /** In bytes: 1 GiB by default. */
  memoryLimit?: number | undefined;
}

/** What a route and a tour share. */
export interface Outcome {
  /** `feasible` is a way that is not proved best; with `unknown`, a limit came before any way. */
  status: "optimal" | "unsolvable" | "feasible" | "unknown";
  /** Null if there is no way. */
  cost: number | null;
  /** No way costs less. Null if it is proved that there is none. */
  lowerBound: number | null;
  stoppedBy: StoppedBy;
}

/** The limit that ended a search, if one did. */
export type StoppedBy = "time" | "memory" | "cancelled" | null;
