import * as check from "./arguments.js";
import { Engine } from "./engine.js";
import { LeewaveError } from "./errors.js";
import { gridFrom, GridRecipe, type Grid } from "./grid.js";
import type { Arrow, Cell, CellLike, Goal, Movement, Shape } from "./types.js";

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
}

/** A level, its JSON form, its rows, or the text of a file that holds either. */
export type LevelLike = Level | LevelForm | readonly string[] | string;

type Parsed = [json: string, rows: number, cols: number, goal: Goal, starts: Cell[], exits: Cell[]];

/** JSON would turn an infinite or NaN cost into null, which means "left out". */
function finiteOnly(name: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    check.refuse(name, value, 'a finite number, or "wall" for a cell that cannot be entered');
  }
  return value;
}

/** The level as the engine takes it. */
export function jsonOf(level: LevelLike): string {
  if (level instanceof Level) return level.toString();
  if (typeof level === "string") return Level.parse(level).toString();
  if (Array.isArray(level)) return JSON.stringify({ grid: level });
  if (typeof level !== "object" || !(level as unknown)) {
    check.refuse("the level", level, "its rows, or an object such as { grid: rows }");
  }
  return JSON.stringify(level, finiteOnly);
}

function* inGroups<Group extends unknown[]>(values: unknown[], size: Group["length"]) {
  for (let at = 0; at < values.length; at += size) yield values.slice(at, at + size) as Group;
}

function meaningOf(kind: string, word: string, amount: number): Meaning {
  if (kind === "cost") return { cost: amount };
  if (kind === "lock" && amount !== 1) return { lock: word, count: amount };
  return (word === "" ? kind : { [kind]: word }) as Meaning;
}

/** A grid, and the meaning of everything on it. It never changes, and holds nothing to free. */
export class Level {
  /** `[rows, cols]`. */
  readonly shape: Shape;
  /** What wins the level. */
  readonly goal: Goal;
  /** One for each agent, in reading order. */
  readonly starts: readonly Cell[];
  readonly exits: readonly Cell[];
  readonly #json: string;

  constructor(level: LevelLike) {
    const parsed = Engine.current.call<Parsed>("readLevel", [jsonOf(level)]);
    [this.#json, , , this.goal, this.starts, this.exits] = parsed;
    this.shape = [parsed[1], parsed[2]];
  }

  /** From the text of a file: plain rows, or the JSON form. `rules` add to its own. */
  static parse(text: string, rules: Rules = {}): Level {
    if (check.text(text, "text").trim() === "") throw new LeewaveError("the level is empty");
    const args = [text, JSON.stringify(rules, finiteOnly)];
    const [json] = Engine.current.call<[string]>("parseLevel", args);
    return new Level(JSON.parse(json) as LevelForm);
  }

  get rows(): readonly string[] {
    return this.toJSON().grid;
  }

  /** The meaning of every symbol, the default ones included. */
  get legend(): Record<string, Meaning> {
    const entries = inGroups<[string, string, string, number]>(this.#call("levelLegend"), 4);
    return Object.fromEntries(
      Array.from(entries, ([symbol, ...meaning]) => [symbol, meaningOf(...meaning)]),
    );
  }

  /** In reading order. */
  get keys(): { name: string; cell: Cell }[] {
    const keys = inGroups<[string, [Cell]]>(this.#call("levelKeys"), 2);
    return Array.from(keys, ([name, [cell]]) => ({ name, cell }));
  }

  /** Each lock cell of the grid, and each lock object. It needs `count` keys called `name`. */
  get doors(): { name: string; cells: Cell[]; count: number }[] {
    const doors = inGroups<[string, Cell[], number]>(this.#call("levelDoors"), 3);
    return Array.from(doors, ([name, cells, count]) => ({ name, cells, count }));
  }

  /** The terrain, with its costs, one-way cells and portals. Locks are walls unless `openLocks`. */
  grid(options: Movement & { openLocks?: boolean | undefined } = {}): Grid {
    check.allowOnly(options, ["openLocks", ...check.MOVEMENT]);
    const openLocks = check.flag(options.openLocks ?? false, "openLocks");
    const args = [this.#json, ...check.movement(options), openLocks];
    return gridFrom(new GridRecipe("levelGrid", args));
  }

  /** The JSON form, so `JSON.stringify(level)` works. */
  toJSON(): LevelForm {
    return JSON.parse(this.#json) as LevelForm;
  }

  /** The JSON form as the text of a file, with a line for each row. */
  toString(): string {
    return this.#json;
  }

  #call(name: string): unknown[] {
    return Engine.current.call(name, [this.#json]);
  }
}
