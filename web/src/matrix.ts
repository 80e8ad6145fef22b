// Turns the arrays that a grid is made from into flat typed arrays that the engine reads.
import { cell, isList, refuse } from "./arguments.js";
import { elementOf, type EngineArray } from "./call.js";
import { LeewaveError } from "./errors.js";
import type { Shape } from "./types.js";

/** A value for each cell: a list of rows, or one flat array, row after row, with a `shape`. */
export type Matrix<Value> = ArrayLike<Value> | readonly ArrayLike<Value>[];

function rowsOf(matrix: Matrix<unknown>, name: string): readonly ArrayLike<unknown>[] | undefined {
  if (!isList(matrix)) refuse(name, matrix, "a typed array, or a list of rows");
  return isList(matrix[0]) ? (matrix as ArrayLike<unknown>[]) : undefined;
}

export function shapeOf(matrix: Matrix<unknown>, name: string, given: Shape | undefined): Shape {
  const rows = rowsOf(matrix, name);
  if (given) {
    if (!isList(given) || (given as ArrayLike<number>).length !== 2) {
      refuse("shape", given, "[rows, cols]");
    }
    return cell(given, "shape");
  }
  if (rows) return [rows.length, rows[0]!.length];
  if (matrix.length === 0) return [0, 0];
  if (typeof matrix[0] === "string") {
    throw new LeewaveError(`${name} holds text; for rows of symbols, use new Level(rows).grid()`);
  }
  throw new LeewaveError(`${name} is a flat array; give its shape: [rows, cols] too`);
}

/** `convert` returns undefined for a value that is not as `wanted`. */
function flatten<Out extends EngineArray>(
  matrix: Matrix<unknown>,
  name: string,
  [height, width]: Shape,
  Kind: new (length: number) => Out,
  convert: (value: unknown) => number | undefined,
  wanted: string,
): Out {
  const rows = rowsOf(matrix, name);
  if (rows && rows.length !== height) {
    throw new LeewaveError(`${name} has ${rows.length} rows, but the grid has ${height}`);
  }
  for (const [index, row] of rows?.entries() ?? []) {
    if (!isList(row)) refuse(`row ${index} of ${name}`, row, "an array");
    if (row.length !== width) {
      throw new LeewaveError(
        `row ${index} of ${name} has ${row.length} values, but the grid has ${width} columns`,
      );
    }
  }
  const flat = new Kind(rows ? height * width : matrix.length);
  let at = 0;
  for (const row of rows ?? [matrix]) {
    for (let i = 0; i < row.length; i++, at++) {
      flat[at] =
        convert(row[i]) ??
        refuse(`${name} at ${Math.floor(at / width)},${at % width}`, row[i], wanted);
    }
  }
  return flat;
}

export function maskOf(matrix: Matrix<number | boolean>, name: string, shape: Shape): Uint8Array {
  if (elementOf(matrix) === 0) return matrix as Uint8Array;
  const bit = (value: unknown) =>
    value === 1 || value === true ? 1 : value === 0 || value === false ? 0 : undefined;
  const wanted = "only 0 and 1, or false and true, as from a comparison";
  return flatten(matrix, name, shape, Uint8Array, bit, wanted);
}

/** Costs that are whole numbers stay so, unless they come in an array of floats. */
export function costsOf(matrix: Matrix<number>, shape: Shape): EngineArray {
  if (elementOf(matrix) >= 0) return matrix as EngineArray;
  const cost = (value: unknown) => (typeof value === "number" ? value : undefined);
  const costs = flatten(matrix, "cost", shape, Float64Array, cost, "a number");
  const floatRows = isList(matrix[0]) && elementOf(matrix[0]) >= 2;
  return !floatRows && costs.every((value) => (value | 0) === value)
    ? new Int32Array(costs)
    : costs;
}
