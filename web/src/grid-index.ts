import * as validate from "./arguments.js";
import { elementOf } from "./call.js";
import { LeewaveError } from "./errors.js";
import { GridRecipe } from "./grid-recipe.js";
import type { BatchCallbacks, Distances, Output, Path, PathOptions } from "./grid-types.js";
import { callAbout, gridFrom, type Grid } from "./grid.js";
import type { Cell, CellLike, Cells, Shape } from "./types.js";

/** @internal */
export let indexFrom: (recipe: GridRecipe) => Index;

/** Distances without a search, from `grid.index()`. Its methods are as those of a Grid. */
export class Index {
  /** `[rows, cols]`. */
  readonly shape: Shape;
  /** The engine answers for this one from the index that it holds beside it. */
  readonly #grid: Grid;

  static {
    indexFrom = (recipe) => new Index(recipe);
  }

  private constructor(recipe: unknown) {
    if (!(recipe instanceof GridRecipe)) {
      throw new LeewaveError("make an index with grid.index() or Index.fromBytes(bytes)");
    }
    this.#grid = gridFrom(recipe);
    this.shape = this.#grid.shape;
  }

  /** From what `toBytes` gave, or from a file that `leewave index` wrote. */
  static fromBytes(bytes: Uint8Array): Index {
    if (!validate.isList(bytes) || elementOf(bytes) !== 0) {
      validate.refuse("bytes", bytes, "a Uint8Array");
    }
    return new Index(new GridRecipe("indexFromBytes", [bytes]));
  }

  toBytes(): Uint8Array {
    return callAbout(this.#grid, "indexBytes", [])[0] as Uint8Array;
  }

  /** The bytes that it holds. */
  get memory(): number {
    return callAbout(this.#grid, "indexMemory", [])[0] as number;
  }

  distance(start: CellLike, goal: CellLike): number {
    return this.#grid.distance(start, goal);
  }

  path(start: CellLike, goal: Cells, options?: PathOptions): Path {
    return this.#grid.path(start, goal, options);
  }

  /** The cell after `start` on a shortest path; null at the goal, or if there is no path. */
  nextStep(start: CellLike, goal: CellLike): Cell | null {
    const ends = [...validate.cell(start, "start"), ...validate.cell(goal, "goal")];
    const [step] = callAbout(this.#grid, "nextStep", ends) as [[Cell]?];
    return step?.[0] ?? null;
  }

  distances<Out extends Distances = Int32Array | Float64Array>(
    starts: readonly CellLike[],
    goals: readonly CellLike[],
    options?: Output<Out> & BatchCallbacks,
  ): Out {
    return this.#grid.distances(starts, goals, options);
  }

  distanceMatrix<Out extends Distances = Int32Array | Float64Array>(
    starts: readonly CellLike[],
    goals?: readonly CellLike[],
    options?: Output<Out> & BatchCallbacks,
  ): Out {
    return this.#grid.distanceMatrix(starts, goals, options);
  }

  /** A copy of the grid that it was built from. */
  grid(): Grid {
    return this.#grid.copy();
  }

  /** Frees its memory now. Never required. */
  dispose(): void {
    this.#grid.dispose();
  }
}
