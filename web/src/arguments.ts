// Checks that arguments have the right JavaScript types. WebAssembly would take NaN for 0 and 1.5
// for 1, and a misspelt option would do nothing. Whether the values make sense is the engine's to say.
import type { Argument, Integers } from "./call.js";
import { LeewaveError } from "./errors.js";
import type { CellLike, Cells, Limits, Movement } from "./types.js";

export const MOVEMENT = ["moves", "diagonal", "corners"] as const;
export const LIMITS = ["timeLimit", "memoryLimit", "cancelled"] as const;

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) {
    const isShort = value.length <= 4 && !value.some(Array.isArray);
    return isShort ? `[${value.map(shown).join(", ")}]` : `a list of ${value.length}`;
  }
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value ? "an object" : String(value);
}

export function refuse(name: string, value: unknown, wanted: string): never {
  throw new LeewaveError(`${name} is ${shown(value)}; give ${wanted}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function allowOnly(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || !options || isList(options)) {
    refuse("options", options, `an object with any of ${names.join(", ")}`);
  }
  for (const name in options) {
    if (!names.includes(name)) {
      throw new LeewaveError(`unknown option ${shown(name)}; there are ${names.join(", ")}`);
    }
  }
}

function isInt32(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function integer(value: unknown, name: string): number {
  return isInt32(value) ? value : refuse(name, value, "a whole number");
}

export function number(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuse(name, value, "a number");
}

export function numbers(value: unknown, name: string): Float64Array {
  if (!isList(value)) refuse(name, value, "a list of numbers");
  return Float64Array.from(value, (item, i) => number(item, `${name}[${i}]`));
}

/** An optional list, whose items are lists too. */
export function items<Item>(value: Iterable<Item> | undefined, name: string, wanted: string) {
  if (value === undefined) return [];
  const list = Symbol.iterator in Object(value) ? [...value] : undefined;
  return list?.every(isList) ? list : refuse(name, value, `a list of ${wanted}`);
}

export function flag(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, value, "true or false");
}

export function text(value: unknown, name: string): string {
  return typeof value === "string" ? value : refuse(name, value, "a string");
}

/** `check(value, name)`, unless the value is absent. */
export function optional<Value>(
  check: (value: unknown, name: string) => Value,
  value: unknown,
  name: string,
): Value | undefined {
  return value === undefined || value === null ? undefined : check(value, name);
}

function isCell(value: unknown): value is CellLike {
  return isList(value) && value.length === 2 && isInt32(value[0]) && isInt32(value[1]);
}

export function cell(value: unknown, name: string): CellLike {
  return isCell(value) ? value : refuse(name, value, "[row, col], in whole numbers");
}

/** One cell or a list of them, as rows and columns in turn. */
export function cells(value: Cells, name: string): Integers {
  if (!isList(value)) refuse(name, value, "[row, col], or a list of such cells");
  if (value.length > 0 && typeof value[0] !== "object") {
    const only = cell(value, name);
    return [only[0], only[1]];
  }
  const packed: number[] = [];
  for (let i = 0; i < value.length; i++) {
    const item = value[i];
    const checked = isCell(item) ? item : cell(item, `${name}[${i}]`);
    packed.push(checked[0], checked[1]);
  }
  return packed;
}

export function movement(options: Movement): Argument[] {
  return [
    optional(integer, options.moves, "moves"),
    optional(text, options.diagonal, "diagonal"),
    optional(text, options.corners, "corners"),
  ];
}

function positive(value: unknown, name: string): number {
  return number(value, name) > 0 ? (value as number) : refuse(name, value, "more than 0");
}

export function limits(options: Limits & { progress?: unknown; onRoute?: unknown }): Argument[] {
  for (const name of ["cancelled", "progress", "onRoute"] as const) {
    const callback = options[name];
    if (callback !== undefined && typeof callback !== "function") {
      refuse(name, callback, "a function");
    }
  }
  return [
    optional(positive, options.timeLimit, "timeLimit"),
    optional(positive, options.memoryLimit, "memoryLimit"),
  ];
}
