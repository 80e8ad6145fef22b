// The level as it is being painted. A drawing never changes: each edit makes another.
import type {
  Arrow,
  CellLike,
  Floor,
  Goal,
  LevelForm,
  LevelObject,
  Meaning,
  Movement,
} from "leewave";

import { keyNameOf, sidesOf, tilesIn, type Tile } from "./meanings.ts";

/** The most rows or columns that the page will show. */
export const MAX_SIDE = 512;

export interface Drawing extends Readonly<Movement> {
  /** Each row's symbols. */
  readonly rows: readonly (readonly string[])[];
  /** The meaning of every symbol, as the engine reported it. */
  readonly meanings: Readonly<Record<string, Meaning>>;
  /** Those of `meanings` that a file must spell out. */
  readonly legend: Readonly<Record<string, Meaning>>;
  readonly objects: readonly LevelObject[];
  readonly floors: readonly Floor[];
  readonly consumable: readonly string[];
  readonly goal: Goal | undefined;
  /** An option of the check. A link holds it, and the JSON form does not. */
  readonly allowSoftlocks?: boolean | undefined;
}

export const heightOf = (drawing: Drawing) => drawing.rows.length;
export const widthOf = (drawing: Drawing) => drawing.rows[0]!.length;

export function contains(drawing: Drawing, [row, col]: CellLike): boolean {
  return row >= 0 && row < heightOf(drawing) && col >= 0 && col < widthOf(drawing);
}

/** True if the cell lies in the rectangle of an object or a floor. */
export function isWithin(
  { at, size = [1, 1] }: Pick<LevelObject, "at" | "size">,
  [row, col]: CellLike,
): boolean {
  return row >= at[0] && row < at[0] + size[0] && col >= at[1] && col < at[1] + size[1];
}

export function symbolMeaningAt(drawing: Drawing, [row, col]: CellLike): Meaning {
  return drawing.meanings[drawing.rows[row]![col]!]!;
}

const stackCache = new WeakMap<Drawing, Tile[][]>();

/** The tiles in each cell, row after row: those of its symbol, or of an object on it. */
export function stacksOf(drawing: Drawing): readonly (readonly Tile[])[] {
  let stacks = stackCache.get(drawing);
  if (stacks) return stacks;
  const stackOfSymbol = new Map(
    Object.entries(drawing.meanings).map(([symbol, is]) => [symbol, tilesIn(is)]),
  );
  stacks = drawing.rows.flatMap((row) => row.map((symbol) => stackOfSymbol.get(symbol)!));
  for (const { at, size = [1, 1], is } of drawing.objects) {
    const stack = tilesIn(is);
    for (let row = at[0]; stack.length > 0 && row < at[0] + size[0]; row++) {
      const first = row * widthOf(drawing) + at[1];
      stacks.fill(stack, first, first + size[1]);
    }
  }
  stackCache.set(drawing, stacks);
  return stacks;
}

export function stackAt(drawing: Drawing, [row, col]: CellLike): readonly Tile[] {
  const stack = stacksOf(drawing)[row * widthOf(drawing) + col]!;
  return stack.length > 0 ? stack : ["floor"];
}

/** The topmost. */
export function tileAt(drawing: Drawing, cell: CellLike): Tile {
  return stackAt(drawing, cell)[0]!;
}

/** Each tile that the drawing has, perhaps more than once. */
export function tilesUsedIn(drawing: Drawing): Tile[] {
  return [...new Set(stacksOf(drawing))].flat();
}

/** The cells with a tile that passes the test, in reading order. */
export function cellsWhere(drawing: Drawing, test: (tile: Tile) => boolean): CellLike[] {
  const width = widthOf(drawing);
  const cells: CellLike[] = [];
  const passing = new Set([...new Set(stacksOf(drawing))].filter((stack) => stack.some(test)));
  if (passing.size === 0) return cells;
  stacksOf(drawing).forEach((stack, index) => {
    if (passing.has(stack)) cells.push([Math.floor(index / width), index % width]);
  });
  return cells;
}

/** Every cell that has thin walls, with their sides. An object adds to those under it. */
export function thinWallsOf(drawing: Drawing): [CellLike, readonly Arrow[]][] {
  const walls: [CellLike, readonly Arrow[]][] = [];
  const add = (row: number, col: number, sides: readonly Arrow[]) => {
    if (sides.length > 0) walls.push([[row, col], sides]);
  };
  if (Object.values(drawing.legend).some((meaning) => sidesOf(meaning).length > 0)) {
    drawing.rows.forEach((symbols, row) => {
      symbols.forEach((symbol, col) => {
        add(row, col, sidesOf(drawing.meanings[symbol]!));
      });
    });
  }
  for (const { at, size = [1, 1], is } of drawing.objects) {
    for (let row = 0; sidesOf(is).length > 0 && row < size[0]; row++) {
      for (let col = 0; col < size[1]; col++) add(at[0] + row, at[1] + col, sidesOf(is));
    }
  }
  return walls;
}

/** The JSON form, without the settings that have no effect on this drawing. */
export function toForm(drawing: Drawing): LevelForm {
  const grid = drawing.rows.map((row) => row.join(""));
  const symbols = new Set(grid.join(""));
  const legend = Object.entries(drawing.legend).filter(([symbol]) => symbols.has(symbol));
  const names = new Set(tilesUsedIn(drawing).map(keyNameOf));
  const consumable = drawing.consumable.filter((name) => names.has(name));
  const { objects, floors, goal, moves, diagonal, corners } = drawing;
  return {
    grid,
    ...(legend.length > 0 && { legend: Object.fromEntries(legend) }),
    ...(objects.length > 0 && { objects }),
    ...(floors.length > 0 && { floors }),
    ...(consumable.length > 0 && { consumable }),
    ...(goal && { goal }),
    moves,
    ...(moves === 8 && { diagonal, corners }),
  };
}
