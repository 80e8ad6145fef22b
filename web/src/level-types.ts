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
  | "ice"
  | "fragile"
  | "block"
  | "ignore"
  | ({ wall: true } & Partial<ThinWalls>)
  | CombinedMeaning;

/**
 * One meaning or several, with at most one of `start`, `exit`, `key`, `lock` and `block`, and at most
 * one of `portal`, `link`, `ice` and `conveyor`.
 */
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
  /** Terrain that can be entered only while a key of this name is held. */
  needs?: string;
  /** A step of length 1 from here to there, one way. If `forced`, who enters must take it. */
  link?: CellLike;
  forced?: boolean;
  /** Each entry toggles the flag of this name, or `sets` it. Flags start off. */
  switch?: string;
  sets?: "toggle" | "on" | "off";
  /** Can be entered only while the flag of this name is on, or as `open_when` says. */
  gate?: string;
  open_when?: "on" | "off";
  /** Who steps onto it from a neighbour must repeat that step. */
  ice?: true;
  /** Who enters it must step that way. */
  conveyor?: Arrow;
  /** Can be entered once. */
  fragile?: true;
  /** A straight step into it pushes it one cell on. */
  block?: true;
  /** The flag of this name is on while each of its plates has a block on it. */
  plate?: string;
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

/** A named part of the grid, such as one storey of a dungeon. It has no effect on play. */
export interface Floor {
  name: string;
  at: CellLike;
  size: Shape;
  /** The row and column that its editor shows for the cell `at`: `[0, 0]` by default. */
  origin?: CellLike;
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
  floors?: readonly Floor[];
  /** Each cell's own cost where its symbol is a cost, and 1 elsewhere. */
  costs?: readonly (readonly number[])[];
}
