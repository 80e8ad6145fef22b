// The changes that can be made to a drawing. None of them touches a thin wall.
import type { CellLike, LevelObject, Meaning } from "leewave";

import {
  contains,
  heightOf,
  isWithin,
  stackAt,
  symbolMeaningAt,
  tileAt,
  widthOf,
  type Drawing,
} from "./drawing.ts";
import {
  fieldsOf,
  isSame,
  kindOf,
  meaningOf,
  sidesOf,
  tileOf,
  tilesIn,
  type Kind,
  type Tile,
} from "./meanings.ts";

const USUAL_SYMBOLS: Partial<Record<Kind, string>> = {
  portal: "1234567890",
  cost: "~%:",
  needs: "≈",
  link: "↗↘↙↖",
  switch: "/!",
  gate: "|+",
  ice: "=",
  fragile: "%",
  block: "■",
  plate: "_",
};
const ARROW_SYMBOLS = { up: "^↑", down: "v↓", left: "<←", right: ">→" };

function* symbolsSuiting(meaning: Meaning): Generator<string> {
  const tile = tileOf(meaning) ?? "floor";
  const { one_way, conveyor } = fieldsOf(tile);
  if (one_way) yield* ARROW_SYMBOLS[one_way];
  if (conveyor) yield ARROW_SYMBOLS[conveyor].charAt(1);
  yield* USUAL_SYMBOLS[kindOf(tile)] ?? "";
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
function covers(object: LevelObject, cell: CellLike): boolean {
  return isWithin(object, cell) && tileOf(object.is) !== undefined;
}

/** A tile replaces all that is in its cell, but a block may stand on a plate. */
function stackAfter(stack: readonly Tile[], tile: Tile): Tile[] {
  if (tile === "block") return [tile, ...stack.filter((under) => kindOf(under) === "plate")];
  return kindOf(tile) === "plate" && stack[0] === "block" ? ["block", tile] : [tile];
}

/** A larger object stays whole, so that a wide door is still one door, and is painted over. */
function objectsAfter(
  objects: readonly LevelObject[],
  at: CellLike,
  meaning: Meaning,
): LevelObject[] {
  const kept = objects.flatMap((object) => {
    if (object.size || !covers(object, at)) return [object];
    const walls = sidesOf(object.is);
    return walls.length > 0 ? [{ at, is: { walls } }] : [];
  });
  if (!kept.some((object) => covers(object, at))) return kept;
  // Floor comes first, or the engine would take the cell for a door or a wall erased by mistake.
  return [...kept, ...Array.from(new Set<Meaning>(["floor", meaning]), (is) => ({ at, is }))];
}

function put(original: Drawing, cells: readonly CellLike[], tile: Tile): Drawing {
  let [drawing, objects] = [original, original.objects];
  const rows = [...original.rows];
  for (const cell of cells) {
    let symbol: string;
    const walls = sidesOf(symbolMeaningAt(original, cell));
    const stack = stackAfter(stackAt(original, cell), tile);
    [drawing, symbol] = withSymbol(drawing, meaningOf(stack, walls));
    rows[cell[0]] = rows[cell[0]]!.with(cell[1], symbol);
    objects = objectsAfter(objects, cell, meaningOf(stack, []));
  }
  return { ...drawing, rows, objects };
}

/** The same drawing if nothing changes. Cells outside it are passed over. */
export function paint(drawing: Drawing, cells: readonly CellLike[], tile: Tile): Drawing {
  const isChanged = (stack: readonly Tile[]) =>
    !isSame(meaningOf(stack, []), meaningOf(stackAfter(stack, tile), []));
  const changed = cells.filter(
    (cell) => contains(drawing, cell) && isChanged(stackAt(drawing, cell)),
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

/** Writes each symbol as `choose` says, which is asked once for each and may add to the legend. */
function withSymbolsReplaced(
  original: Drawing,
  choose: (drawing: Drawing, symbol: string) => [Drawing, string],
): Drawing {
  let drawing = original;
  const others = new Map<string, string>();
  const otherFor = (symbol: string) => {
    let other = others.get(symbol);
    if (other) return other;
    [drawing, other] = choose(drawing, symbol);
    others.set(symbol, other);
    return other;
  };
  const rows = original.rows.map((row) => row.map(otherFor));
  return [...others].some(([symbol, other]) => other !== symbol) ? { ...drawing, rows } : original;
}

/**
 * The same level with other symbols for A to Z. The engine calls a lock by its capital if it has
 * one, and the board shows the name of its key.
 */
export function withoutCapitals(original: Drawing): Drawing {
  return withSymbolsReplaced(original, (drawing, symbol) =>
    symbol >= "A" && symbol <= "Z"
      ? withNewSymbol(drawing, drawing.meanings[symbol]!)
      : [drawing, symbol],
  );
}

/** A link that leads outside the drawing is taken off its cell. */
function withoutLostLinks(original: Drawing): Drawing {
  const isLost = (tile: Tile) => !contains(original, fieldsOf(tile).link ?? [0, 0]);
  const mended = (is: Meaning) =>
    tilesIn(is).some(isLost)
      ? meaningOf(
          tilesIn(is).filter((tile) => !isLost(tile)),
          sidesOf(is),
        )
      : is;
  const objects = original.objects.map((object) => ({ ...object, is: mended(object.is) }));
  return withSymbolsReplaced({ ...original, objects }, (drawing, symbol) => {
    const meaning = mended(drawing.meanings[symbol]!);
    return meaning === drawing.meanings[symbol] ? [drawing, symbol] : withSymbol(drawing, meaning);
  });
}

/** What is left of objects or floors within that many rows and columns. */
function cutTo<Area extends Pick<LevelObject, "at" | "size">>(
  areas: readonly Area[],
  height: number,
  width: number,
): Area[] {
  return areas
    .filter(({ at }) => at[0] < height && at[1] < width)
    .map((area) => {
      const { at, size } = area;
      if (!size) return area;
      return {
        ...area,
        size: [Math.min(size[0], height - at[0]), Math.min(size[1], width - at[1])],
      };
    });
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
  const [objects, floors] = [
    cutTo(drawing.objects, height, width),
    cutTo(drawing.floors, height, width),
  ];
  const result = withoutLostLinks({ ...drawing, rows, objects, floors });
  beforeResizing.set(result, whole);
  return result;
}
