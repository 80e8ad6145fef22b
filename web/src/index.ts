// Leewave: exact shortest paths on grids, with keys and locks. Ready as soon as it is imported.
import { Engine } from "./engine.js";

export { LeewaveError } from "./errors.js";
export { DIRECTIONS, FlowField, OFFSETS } from "./flow.js";
export { Grid, UNREACHABLE } from "./grid.js";
export { Index } from "./grid-index.js";
export type * from "./grid-types.js";
export { Level, type Flag, type LevelLike } from "./level.js";
export type * from "./level-types.js";
export type { Matrix } from "./matrix.js";
export { check, replay, solve, stageMap } from "./play.js";
export type {
  Change,
  CheckOptions,
  PlayOptions,
  Replay,
  Report,
  Route,
  Softlock,
  SolveOptions,
  Stage,
} from "./play.js";
export type * from "./types.js";

/** The engine's version, as "major.minor.patch". */
export const version = Engine.current.call<[string, string]>("about", [])[0];

/** The instruction set that the kernels were compiled for: "wasm" stands for 128-bit SIMD. */
export function instructionSet(): string {
  return Engine.current.call<[string, string]>("about", [])[1];
}
