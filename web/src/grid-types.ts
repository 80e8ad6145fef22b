// The options and the answers of a Grid's methods.
import type { Matrix } from "./matrix.js";
import type {
  Arrow,
  Callbacks,
  Cell,
  CellLike,
  Limits,
  Movement,
  Outcome,
  Shape,
} from "./types.js";

/** Give `passable` or `walls`; `cost` goes with either, or alone. The arrays are copied. */
export interface GridOptions extends Movement {
  /** 1 or true for each open cell, and 0 or false for each wall. */
  passable?: Matrix<number | boolean> | undefined;
  /** The reverse. */
  walls?: Matrix<number | boolean> | undefined;
  /** What entering each cell costs. Infinity is a wall, and costs on walls are ignored. */
  cost?: Matrix<number> | undefined;
  /** `[rows, cols]`. Needed with flat arrays. */
  shape?: Shape | undefined;
  /** Cells and their arrows, as for `setOneWay`. */
  oneWay?: Iterable<readonly [cell: CellLike, arrow: Arrow]> | undefined;
  /** For each portal, the cells that it puts one step apart. */
  portals?: Iterable<readonly CellLike[]> | undefined;
  /** Steps that lead one way, as for `addLink`. */
  links?: Iterable<readonly [from: CellLike, to: CellLike, length?: number]> | undefined;
  /** Cells and their walled sides, as for `setThinWall`. */
  thinWalls?: Iterable<readonly [cell: CellLike, sides: Arrow | readonly Arrow[]]> | undefined;
}

/** An agent larger than a cell. Give one of the two. */
export interface Agent {
  /** A square of `size` by `size` cells, whose position is its top left cell. */
  size?: number | undefined;
  /** A disc around the centre of its cell, in cell widths. */
  radius?: number | undefined;
}

export interface PathOptions {
  /** When no goal can be reached, go to the reachable cell nearest to one. */
  closest?: boolean | undefined;
  /** Among the shortest paths, take one with the fewest changes of direction. */
  fewestTurns?: boolean | undefined;
  /** Every cell (the default), only the turns, or straight lines at any angle. */
  form?: "cells" | "waypoints" | "smooth" | undefined;
}

export interface Path {
  status: "found" | "unreachable" | "blocked_start" | "blocked_goal" | "closest";
  /** Null when there are no cells. */
  cost: number | null;
  /** From start to goal, both included. Empty unless the status is `found` or `closest`. */
  cells: Cell[];
}

/** An Int32Array holds UNREACHABLE where there is no way, and the other two hold Infinity. */
export type Distances = Int32Array | Float32Array | Float64Array;

export interface Output<Out extends Distances> {
  /** An array to fill, in place of a new one. */
  out?: Out | undefined;
}

/** What either of these throws ends the work, and is passed on. */
export interface BatchCallbacks {
  /** Called about every 20 ms with the share that is done, and with 1 at the end. */
  progress?: ((done: number) => void) | undefined;
  /** Asked as often. True ends the work with an error. */
  cancelled?: (() => boolean) | undefined;
}

export interface IndexOptions extends BatchCallbacks {
  /** The bytes that the index may take: 256 MiB by default. Past that, a RangeError. */
  memoryLimit?: number | undefined;
}

export interface SourceOptions {
  /** Each source's starting value, which may be negative. */
  startValues?: ArrayLike<number> | undefined;
  /** Measure from each cell to a source. That matters only with costs, arrows or links. */
  toSources?: boolean | undefined;
}

export interface FieldOptions extends SourceOptions {
  /** Cells further than this count as not reached, and the search stops there. */
  limit?: number | undefined;
}

/** The cells within a limit, in reading order, and the distance of each. */
export interface Range {
  cells: Cell[];
  distances: Float64Array;
}

export interface Regions {
  /** Row-major: 0 for a wall, and from 1 in the reading order of each region's first cell. */
  labels: Int32Array;
  count: number;
}

export interface TourOptions extends Limits, Callbacks {
  /** Where the tour must end: give the start for a round trip. */
  end?: CellLike | undefined;
}

export interface Tour extends Outcome {
  /** The index of each waypoint, in the order of their first visits. */
  order: number[];
  /** Every cell of the walk, both ends included. */
  cells: Cell[];
}
