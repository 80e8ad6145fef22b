import * as validate from "./arguments.js";
import type { Path } from "./grid-types.js";
import type { Cell, CellLike, Shape } from "./types.js";

/** The names of the values in `FlowField.directions`. */
export const DIRECTIONS = [
  "up",
  "down",
  "left",
  "right",
  "up_left",
  "down_right",
  "up_right",
  "down_left",
  "portal",
  "none",
] as const;

/** What a step in each of the DIRECTIONS adds to a cell. */
// prettier-ignore
export const OFFSETS: readonly CellLike[] = [
  [-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [-1, 1], [1, -1], [0, 0], [0, 0],
];

/**
 * A field that also knows the way: any number of agents can follow it with no further search.
 * It is a snapshot, and needs the grid no longer. Its arrays are row-major.
 */
export class FlowField {
  readonly #portalSteps: Map<string, Cell>;

  /** @internal */
  constructor(
    readonly shape: Shape,
    readonly toSources: boolean,
    /** Infinity where a cell is not reached. */
    readonly distances: Float64Array,
    /** An index into DIRECTIONS: towards the nearest source, or `none`. */
    readonly directions: Uint8Array,
    /** The index of the nearest source; -1 where a cell is not reached. */
    readonly nearest: Int32Array,
    portalSteps: [Cell, Cell][],
  ) {
    this.#portalSteps = new Map(portalSteps.map(([from, to]) => [from.join(), to]));
  }

  /** The next cell on the way to the nearest source. Null at a source, and where there is no way. */
  next(cell: CellLike): Cell | null {
    const [row, col] = validate.cell(cell, "cell");
    const [rows, cols] = this.shape;
    if (row < 0 || row >= rows || col < 0 || col >= cols) {
      validate.refuse("cell", cell, `one inside the grid of ${rows} rows and ${cols} columns`);
    }
    const direction = this.directions[row * cols + col]!;
    if (DIRECTIONS[direction] === "none") return null;
    if (DIRECTIONS[direction] === "portal") return [...this.#portalSteps.get(`${row},${col}`)!];
    const [down, right] = OFFSETS[direction]!;
    return [row + down, col + right];
  }

  /** The shortest path between the cell and its nearest source, in the order that it is walked. */
  path(cell: CellLike): Path {
    let ahead = this.next(cell);
    const cells: Cell[] = [[cell[0], cell[1]]];
    for (; ahead; ahead = this.next(ahead)) cells.push(ahead);
    const distance = ([row, col]: CellLike) => this.distances[row * this.shape[1] + col]!;
    if (distance(cell) === Infinity) return { status: "unreachable", cost: null, cells: [] };
    const cost = distance(cell) - distance(cells.at(-1)!);
    return { status: "found", cost, cells: this.toSources ? cells : cells.reverse() };
  }
}
