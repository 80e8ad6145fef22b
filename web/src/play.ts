// The searches on a level: solve, check and replay.
import * as validate from "./arguments.js";
import type { Argument } from "./call.js";
import { Engine } from "./engine.js";
import { Level, type LevelLike } from "./level.js";
import { inGroups, outcomeOf, parseResult, type OutcomeResults } from "./results.js";
import type { Callbacks, Cell, Goal, Limits, Movement, Outcome, Step, StoppedBy } from "./types.js";

export interface PlayOptions extends Movement {
  /** In place of the level's own goal. */
  goal?: Goal | undefined;
}

export interface SolveOptions extends PlayOptions, Limits, Callbacks {
  /** Called with each route that is cheaper than those before it. What it throws is passed on. */
  onRoute?: ((route: Route) => void) | undefined;
}

export interface CheckOptions extends PlayOptions, Limits {
  /** Also fail a level with a key, a door or an exit that can never be reached. */
  strict?: boolean | undefined;
  /** Pass a level that can be won, without looking for a way to lose it. */
  allowSoftlocks?: boolean | undefined;
}

export interface Route extends Outcome {
  /** One for each move; the starts are not listed. */
  steps: Step[];
  /** The name of each key that the steps pick up, in that order. */
  keys: string[];
  /** For each of `keys`: the index of the step that picks it up, who does, and where. */
  pickups: { step: number; agent: number; cell: Cell }[];
}

/** What opens up with the keys of all earlier stages, were none of them ever used up. */
export interface Stage {
  doors: Cell[];
  keys: Cell[];
  exits: Cell[];
  /** How many cells it adds. */
  cells: number;
}

/** Legal steps after which the level can no longer be won. The last is the one that loses. */
export interface Softlock {
  steps: Step[];
  reason: string;
  /** If that step ends on a floor: its name, and the place as its editor shows it. */
  place?: { floor: string; x: number; y: number };
}

/** A door is given by its first cell. If the check is not complete, more may be true. */
export interface Report {
  /** `unreachable` only with `strict`; `unknown` if a limit came before any fault was found. */
  status: "passed" | "unsolvable" | "softlock" | "unreachable" | "unknown";
  /** The verdict on one line. */
  summary: string;
  /** The whole report, as lines of text. */
  description: string;
  /** Null if a limit ended the check before that was known. */
  solvable: boolean | null;
  /** Why the level cannot be won. */
  reasons: string[];
  softlock: Softlock | null;
  unreachableKeys: Cell[];
  unreachableDoors: Cell[];
  unreachableExits: Cell[];
  /** Why those cannot be reached. */
  warnings: string[];
  /** The names without which the goal cannot be met. */
  requiredKeys: string[];
  /** Doors that can be opened, but that some winning route does without. */
  bypassableDoors: Cell[];
  stages: Stage[];
  /** False if a limit was hit. */
  complete: boolean;
  stoppedBy: StoppedBy;
  /** True if no softlock was looked for. */
  allowsSoftlocks: boolean;
}

/** What a step does to a gate, to fragile floor or to a block. */
export interface Change {
  /** An index into the steps. */
  step: number;
  event: "gate_opens" | "gate_shuts" | "floor_breaks" | "block_moves";
  cell: Cell;
  /** Where a block goes; otherwise `cell` again. */
  to: Cell;
}

export interface Replay {
  status: "won" | "unfinished" | "illegal";
  /** The rule that a step breaks, such as `wall` or `lock`. */
  violation: string | null;
  /** The outcome in a sentence. */
  message: string;
  /** The steps that were played, up to any illegal one; and their cost and keys. */
  steps: Step[];
  cost: number;
  keys: string[];
  /** Where they leave each agent. */
  positions: Cell[];
  /** What they do to the level, in order. */
  changes: Change[];
}

const PLAY_OPTIONS = ["goal", ...validate.MOVEMENT];
const SOLVE_OPTIONS = [...PLAY_OPTIONS, ...validate.LIMITS, "progress", "onRoute"];
const CHECK_OPTIONS = [...PLAY_OPTIONS, ...validate.LIMITS, "strict", "allowSoftlocks"];

function playArguments(level: LevelLike, options: PlayOptions): Argument[] {
  const goal = validate.optional(validate.text, options.goal, "goal");
  return [...Level.sourceOf(level).args, ...validate.movement(options), goal];
}

function routeOf(given: unknown[]): Route {
  const results = given as [...OutcomeResults, Step[], ...unknown[]];
  const steps = results[4];
  const taken = inGroups<[key: string, step: number]>(results.slice(5), 2);
  return Object.assign(outcomeOf(results), {
    steps,
    keys: taken.map(([key]) => key),
    pickups: taken.map(([, step]) => {
      const [agent, row, col] = steps[step]!;
      return { step, agent, cell: [row, col] as Cell };
    }),
  });
}

/** The cheapest route that meets the level's goal. After a limit, the best so far. */
export function solve(level: LevelLike, options: SolveOptions = {}): Route {
  validate.allowOnly(options, SOLVE_OPTIONS);
  const args = [...playArguments(level, options), ...validate.limits(options), !!options.onRoute];
  const onRoute = (results: unknown[]) => options.onRoute?.(routeOf(results));
  return routeOf(Engine.current.call("solve", args, { ...options, onRoute }));
}

/** Can the level be won, and can a player get stuck in it? */
export function check(level: LevelLike, options: CheckOptions = {}): Report {
  validate.allowOnly(options, CHECK_OPTIONS);
  const strict = validate.flag(options.strict ?? false, "strict");
  const allows = validate.flag(options.allowSoftlocks ?? false, "allowSoftlocks");
  const args = [...playArguments(level, options), strict, ...validate.limits(options), allows];
  type Results = [string, string, Step[], string];
  const [summary, description, steps, json] = Engine.current.call<Results>("check", args, options);
  const report = { ...parseResult(json), summary, description } as Report;
  if (report.softlock) report.softlock.steps = steps;
  return report;
}

/** For each cell, row after row, the index of its stage in the level's report; -1 for none. */
export function stageMap(level: LevelLike, options: PlayOptions = {}): Int32Array {
  validate.allowOnly(options, PLAY_OPTIONS);
  return Engine.current.call<[Int32Array]>("stageMap", playArguments(level, options))[0];
}

/** Plays steps, or moves such as "RRDD", through the level. An illegal step is an answer. */
export function replay(
  level: LevelLike,
  steps: readonly Readonly<Step>[] | string,
  options: PlayOptions = {},
): Replay {
  validate.allowOnly(options, PLAY_OPTIONS);
  if (typeof steps !== "string" && !Array.isArray(steps)) {
    validate.refuse("steps", steps, 'a list of [agent, row, col], or moves such as "RRDD"');
  }
  const route = typeof steps === "string" ? steps : JSON.stringify(steps);
  const [json] = Engine.current.call<[string]>("replay", [...playArguments(level, options), route]);
  return parseResult(json) as unknown as Replay;
}
