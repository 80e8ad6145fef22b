// The JSON form of a level.
import type { Arrow, CellLike, Goal, Shape } from "./types.js";

/** What a cell is. */
export type Meaning =
  | "floor"
  | "wall"
  | "start"
  | "exit"
  | { key: string }
  | { lock: string; count?: number }
  | { one_way: Arrow }
  | { portal: string }
  | { cost: number };

/** A meaning placed on a rectangle. It replaces what the grid, or an earlier object, has there. */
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
export interface LevelForm extends Rules {
  grid: readonly string[];
  objects?: readonly LevelObject[];
  /** Each cell's own cost where its symbol is a cost, and 1 elsewhere. */
  costs?: readonly (readonly number[])[];
}
