// The changes that can be made to a drawing. None of them touches a thin wall.
import type { CellLike, LevelObject, Meaning } from "leewave";

import { contains, heightOf, symbolMeaningAt, tileAt, widthOf, type Drawing } from "./drawing.ts";
import { isSame, meaningOf, sidesOf, tileOf, type Tile } from "./meanings.ts";

function* symbolsSuiting(meaning: Meaning): Generator<string> {
  if (typeof meaning !== "string") {
    const arrow = "one_way" in meaning ? meaning.one_way : undefined;
    if (arrow) yield { up: "^", down: "v", left: "<", right: ">" }[arrow];
    if ("portal" in meaning) yield* "1234567890";
    if ("cost" in meaning) yield* "~%:";
  }
  yield* "+=&*!?_|/↓";
  for (let code = 0xc0; ; code++) yield String.fromCodePoint(code);
}

/** A new symbol for the meaning, and the drawing whose legend has it. */
function withNewSymbol(drawing: Drawing, meaning: Meaning): [Drawing, string] {
  const symbols = symbolsSuiting(meaning);
  let symbol: string;
  do symbol = symbols.next().value as string;
  while (symbol in drawing.meanings);
  const entry = { [symbol]: meaning };
  const meanings = { ...drawing.meanings, ...entry };
  return [{ ...drawing, meanings, legend: { ...drawing.legend, ...entry } }, symbol];
}

function withSymbol(drawing: Drawing, meaning: Meaning): [Drawing, string] {
  const known = Object.entries(drawing.meanings).find(([, other]) => isSame(other, meaning));
  return known ? [drawing, known[0]] : withNewSymbol(drawing, meaning);
}

/** True if the object puts its tile on the cell. */
function covers({ at, size = [1, 1], is }: LevelObject, [row, col]: CellLike): boolean {
  const isInside = row >= at[0] && row < at[0] + size[0] && col >= at[1] && col < at[1] + size[1];
  return isInside && tileOf(is) !== undefined;
}

/** A larger object stays whole, so that a wide door is still one door, and is painted over. */
function objectsAfter(objects: readonly LevelObject[], at: CellLike, tile: Tile): LevelObject[] {
  const kept = objects.flatMap((object) => {
    if (object.size || !covers(object, at)) return [object];
    const walls = sidesOf(object.is);
    return walls.length > 0 ? [{ at, is: { walls } }] : [];
  });
  if (!kept.some((object) => covers(object, at))) return kept;
  // Floor comes first, or the engine would take the cell for a door or a wall erased by mistake.
  return [...kept, ...Array.from(new Set<Tile>(["floor", tile]), (is) => ({ at, is }))];
}

function put(original: Drawing, cells: readonly CellLike[], tile: Tile): Drawing {
  let [drawing, objects] = [original, original.objects];
  const rows = [...original.rows];
  for (const cell of cells) {
    let symbol: string;
    const walls = sidesOf(symbolMeaningAt(original, cell));
    [drawing, symbol] = withSymbol(drawing, meaningOf(tile, walls));
    rows[cell[0]] = rows[cell[0]]!.with(cell[1], symbol);
    objects = objectsAfter(objects, cell, tile);
  }
  return { ...drawing, rows, objects };
}

/** The same drawing if nothing changes. Cells outside it are passed over. */
export function paint(drawing: Drawing, cells: readonly CellLike[], tile: Tile): Drawing {
  const changed = cells.filter(
    (cell) => contains(drawing, cell) && !isSame(tileAt(drawing, cell), tile),
  );
  return changed.length > 0 ? put(drawing, changed, tile) : drawing;
}

/** A start cannot be moved onto another, as one of the two would be lost. */
export function moveStart(drawing: Drawing, from: CellLike, to: CellLike): Drawing {
  if (tileAt(drawing, to) === "start") return drawing;
  return put(put(drawing, [from], "floor"), [to], "start");
}

/**
 * Version 0.1 painted over a larger object with no floor between, which the engine now takes for a
 * mistake. Such a cell is known by a last object that repeats its symbol, and is painted again.
 */
export function withOldStrokesRenewed(drawing: Drawing): Drawing {
  const large = drawing.objects.filter(({ size }) => size);
  const strokes = drawing.objects.filter(
    ({ at, size, is, label }) =>
      !size &&
      !label &&
      isSame(is, symbolMeaningAt(drawing, at)) &&
      isSame(is, tileAt(drawing, at)) &&
      large.some((object) => covers(object, at)),
  );
  return strokes.reduce((renewed, { at }) => put(renewed, [at], tileAt(drawing, at)), drawing);
}

/**
 * The same level with other symbols for A to Z. The engine calls a lock by its capital if it has
 * one, and the board shows the name of its key.
 */
export function withoutCapitals(original: Drawing): Drawing {
  let drawing = original;
  const others = new Map<string, string>();
  const otherFor = (capital: string) => {
    let other = others.get(capital);
    if (other) return other;
    [drawing, other] = withNewSymbol(drawing, original.meanings[capital]!);
    others.set(capital, other);
    return other;
  };
  const isCapital = (symbol: string) => symbol >= "A" && symbol <= "Z";
  const rows = original.rows.map((row) =>
    row.map((symbol) => (isCapital(symbol) ? otherFor(symbol) : symbol)),
  );
  return others.size > 0 ? { ...drawing, rows } : original;
}

/** For a drawing that `resize` made: the one before the first of a run of them. */
const beforeResizing = new WeakMap<Drawing, Drawing>();

/** Cuts off, or adds floor, at the bottom and the right. Until another edit, a cut can grow back. */
export function resize(resized: Drawing, height: number, width: number): Drawing {
  const whole = beforeResizing.get(resized) ?? resized;
  if (height === heightOf(whole) && width === widthOf(whole)) return whole;
  const [drawing, floor] = withSymbol(whole, "floor");
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, col) => drawing.rows[row]?.[col] ?? floor),
  );
  const objects = drawing.objects
    .filter(({ at }) => at[0] < height && at[1] < width)
    .map((object): LevelObject => {
      const { at, size } = object;
      if (!size) return object;
      const cut = [Math.min(size[0], height - at[0]), Math.min(size[1], width - at[1])] as const;
      return { ...object, size: cut };
    });
  const result = { ...drawing, rows, objects };
  beforeResizing.set(result, whole);
  return result;
}
