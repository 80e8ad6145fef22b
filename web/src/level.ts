import * as validate from "./arguments.js";
import type { Argument } from "./call.js";
import { Engine } from "./engine.js";
import { LeewaveError } from "./errors.js";
import { gridFrom, type Grid } from "./grid.js";
import { GridRecipe } from "./grid-recipe.js";
import type { Floor, LevelForm, Meaning, Rules } from "./level-types.js";
import { inGroups } from "./results.js";
import type { Cell, Goal, Movement, Shape } from "./types.js";

/** A level, its JSON form, its rows, or the text of a file that holds either. */
export type LevelLike = Level | LevelForm | readonly string[] | string;

/** What switches or plates set, and gates follow. Its cells are in reading order. */
export interface Flag {
  name: string;
  switches: Cell[];
  plates: Cell[];
  gates: Cell[];
  /** True if it has plates, and each begins with a block on it. */
  startsOn: boolean;
}

/**
 * A level as the engine takes it, with each call. Rows go beside their JSON and not inside it, where
 * they would take thirty times as long to read.
 */
class LevelSource {
  static #made = 0;
  readonly args: Argument[];

  constructor(isFile: boolean, text: string | undefined, json: string | undefined) {
    this.args = [LevelSource.#made++, isFile, text, json];
  }
}

/** JSON would turn an infinite or NaN cost into null, which means "left out". */
function finiteOnly(name: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    validate.refuse(name, value, 'a finite number, or "wall" for a cell that cannot be entered');
  }
  return value;
}

function sourceOfText(text: string, rules?: Rules): LevelSource {
  if (validate.text(text, "text").trim() === "") throw new LeewaveError("the level is empty");
  return new LevelSource(true, text, rules && JSON.stringify(rules, finiteOnly));
}

/** A grid that is no list of lines stays in the JSON, whose reader says what is wrong with it. */
function sourceOfForm(form: LevelForm): LevelSource {
  if (typeof form !== "object" || !(form as unknown)) {
    validate.refuse("the level", form, "its rows, or an object such as { grid: rows }");
  }
  if (ArrayBuffer.isView(form)) {
    throw new LeewaveError(
      'the level is bytes; give their text, as from readFileSync(file, "utf8")',
    );
  }
  const grid: unknown = form.grid;
  const isLine = (row: unknown) => typeof row === "string" && !row.includes("\n");
  if (!Array.isArray(grid) || grid.length === 0 || !grid.every(isLine)) {
    return new LevelSource(false, undefined, JSON.stringify(form, finiteOnly));
  }
  const hasRules = Object.keys(form).length > 1;
  const rules = hasRules ? JSON.stringify({ ...form, grid: [] }, finiteOnly) : undefined;
  return new LevelSource(false, grid.join("\n"), rules);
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
  readonly #source: LevelSource;

  constructor(level: LevelLike) {
    this.#source = level instanceof LevelSource ? level : Level.sourceOf(level);
    type Results = [number, number, Goal, Cell[], Cell[]];
    const [rows, cols, goal, starts, exits] = this.#call("readLevel") as Results;
    this.shape = [rows, cols];
    this.goal = goal;
    this.starts = starts;
    this.exits = exits;
  }

  /** From the text of a file: plain rows, the JSON form or a Moving AI map. `rules` add to its own. */
  static parse(text: string, rules?: Rules): Level {
    return new Level(sourceOfText(text, rules) as never);
  }

  /** @internal */
  static sourceOf(level: LevelLike): LevelSource {
    if (level instanceof Level) return level.#source;
    if (typeof level === "string") return sourceOfText(level);
    return sourceOfForm(Array.isArray(level) ? { grid: level } : (level as LevelForm));
  }

  get rows(): readonly string[] {
    return this.toJSON().grid;
  }

  /** The meaning of every symbol, the default ones included. */
  get legend(): Record<string, Meaning> {
    const entries = inGroups<[string, string]>(this.#call("levelLegend"), 2);
    return Object.fromEntries(
      entries.map(([symbol, json]) => [symbol, JSON.parse(json) as Meaning]),
    );
  }

  /** Its own, with the defaults for what it leaves out. The options of a search override it. */
  get movement(): Grid["movement"] {
    const [moves, diagonal, corners] = this.#call("levelMovement");
    return { moves, diagonal, corners } as Grid["movement"];
  }

  /** In reading order. */
  get keys(): { name: string; cell: Cell }[] {
    const keys = inGroups<[string, [Cell]]>(this.#call("levelKeys"), 2);
    return keys.map(([name, [cell]]) => ({ name, cell }));
  }

  /** Each lock cell of the grid, and each lock object. It needs `count` keys called `name`. */
  get doors(): { name: string; cells: Cell[]; count: number }[] {
    const doors = inGroups<[string, Cell[], number]>(this.#call("levelDoors"), 3);
    return doors.map(([name, cells, count]) => ({ name, cells, count }));
  }

  /** Where they begin, in reading order. */
  get blocks(): Cell[] {
    return this.#call("levelBlocks")[0] as Cell[];
  }

  /** Sorted by their names. */
  get flags(): Flag[] {
    const flags = inGroups<[string, Cell[], Cell[], Cell[], number]>(this.#call("levelFlags"), 5);
    return flags.map(([name, switches, plates, gates, on]) => ({
      name,
      switches,
      plates,
      gates,
      startsOn: on === 1,
    }));
  }

  get floors(): readonly Floor[] {
    return this.toJSON().floors ?? [];
  }

  /**
   * The terrain, with its costs, thin walls, arrows, portals and links. Locks, shut gates, blocks and
   * terrain that needs a key are walls, unless `openLocks`. Throws for ice, conveyors and forced links.
   */
  grid(options: Movement & { openLocks?: boolean | undefined } = {}): Grid {
    validate.allowOnly(options, ["openLocks", ...validate.MOVEMENT]);
    const openLocks = validate.flag(options.openLocks ?? false, "openLocks");
    const args = [...this.#source.args, ...validate.movement(options), openLocks];
    return gridFrom(new GridRecipe("levelGrid", args));
  }

  /** The JSON form, so `JSON.stringify(level)` works. */
  toJSON(): LevelForm {
    return JSON.parse(this.toString()) as LevelForm;
  }

  /** The JSON form as the text of a file, with a line for each row. */
  toString(): string {
    return this.#call("levelJson")[0] as string;
  }

  #call(name: string): unknown[] {
    return Engine.current.call(name, [...this.#source.args]);
  }
}
