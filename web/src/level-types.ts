// The JSON form of a level.
import type { Arrow, CellLike, Goal, Movement, Shape } from "./types.js";

/** Thin walls on those sides of the cell. No step crosses one, or passes a corner that one touches. */
export interface ThinWalls {
  walls: readonly Arrow[];
}

/** What a cell is. Beside `walls`, a bare word is written as in `{ exit: true }`. */
export type Meaning =
  | "floor"
  | "wall"
  | "start"
  | "exit"
  | "ignore"
  | ({ wall: true } & Partial<ThinWalls>)
  | CombinedMeaning;

/** One meaning or several, with at most one of `start`, `exit`, `key` and `lock`. */
export interface CombinedMeaning extends Partial<ThinWalls> {
  floor?: true;
  start?: true;
  exit?: true;
  key?: string;
  lock?: string;
  count?: number;
  one_way?: Arrow;
  portal?: string;
  cost?: number;
}

/**
 * A meaning placed on a rectangle. It replaces what the grid, or an earlier object, has there, but
 * for thin walls. `"ignore"`, and `walls` alone, replace nothing.
 */
export interface LevelObject {
  at: CellLike;
  size?: Shape;
  is: Meaning;
  label?: string;
}

/** The rules that plain rows have no place for. */
export interface Rules {
  /** Adds to the default legend, or overrides it. */
  legend?: Readonly<Record<string, Meaning>>;
  /** The names of the keys that a door uses up. */
  consumable?: readonly string[];
  /** By default `exit` if the level has one, and `keys` otherwise. */
  goal?: Goal;
}

/** The JSON form of a level. Its names are those of the file, so `one_way` keeps its underscore. */
export interface LevelForm extends Rules, Movement {
  grid: readonly string[];
  objects?: readonly LevelObject[];
  /** Each cell's own cost where its symbol is a cost, and 1 elsewhere. */
  costs?: readonly (readonly number[])[];
}
