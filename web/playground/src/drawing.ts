// The level as it is being painted. A drawing never changes: each edit makes another.
import type { CellLike, Goal, LevelForm, LevelObject, Meaning } from "leewave";

/** The most rows or columns that the page will show. */
export const MAX_SIDE = 512;

export interface Drawing {
  /** Each row's symbols. */
  readonly rows: readonly (readonly string[])[];
  /** The meaning of every symbol, as the engine reported it. */
  readonly meanings: Readonly<Record<string, Meaning>>;
  /** Those of `meanings` that a file must spell out. */
  readonly legend: Readonly<Record<string, Meaning>>;
  readonly objects: readonly LevelObject[];
  readonly consumable: readonly string[];
  readonly goal: Goal | undefined;
  readonly moves: 4 | 8;
}

export const heightOf = (drawing: Drawing) => drawing.rows.length;
export const widthOf = (drawing: Drawing) => drawing.rows[0]!.length;

export function contains(drawing: Drawing, [row, col]: CellLike): boolean {
  return row >= 0 && row < heightOf(drawing) && col >= 0 && col < widthOf(drawing);
}

/** The name of the key that a key or a lock stands for. */
export function keyNameOf(meaning: Meaning): string | undefined {
  if (typeof meaning === "string") return undefined;
  return "key" in meaning ? meaning.key : "lock" in meaning ? meaning.lock : undefined;
}

const tileCache = new WeakMap<Drawing, Meaning[]>();

/** What shows in each cell, row after row: its symbol's meaning, or that of an object on it. */
export function tilesOf(drawing: Drawing): readonly Meaning[] {
  let tiles = tileCache.get(drawing);
  if (tiles) return tiles;
  tiles = drawing.rows.flatMap((row) => row.map((symbol) => drawing.meanings[symbol]!));
  for (const { at, size = [1, 1], is } of drawing.objects) {
    for (let row = at[0]; row < at[0] + size[0]; row++) {
      const first = row * widthOf(drawing) + at[1];
      tiles.fill(is, first, first + size[1]);
    }
  }
  tileCache.set(drawing, tiles);
  return tiles;
}

export function tileAt(drawing: Drawing, [row, col]: CellLike): Meaning {
  return tilesOf(drawing)[row * widthOf(drawing) + col]!;
}

/** The names that keys and locks in the drawing carry. */
export function keyNamesOf(drawing: Drawing): string[] {
  const names = Array.from(new Set(tilesOf(drawing)), keyNameOf);
  return [...new Set(names.filter((name) => name !== undefined))].sort();
}

export function toForm(drawing: Drawing): LevelForm {
  const symbols = new Set(drawing.rows.flat());
  const legend = Object.entries(drawing.legend).filter(([symbol]) => symbols.has(symbol));
  const names = keyNamesOf(drawing);
  const consumable = drawing.consumable.filter((name) => names.includes(name));
  return {
    grid: drawing.rows.map((row) => row.join("")),
    ...(legend.length > 0 && { legend: Object.fromEntries(legend) }),
    ...(drawing.objects.length > 0 && { objects: drawing.objects }),
    ...(consumable.length > 0 && { consumable }),
    ...(drawing.goal && { goal: drawing.goal }),
  };
}

const isSame = (a: Meaning, b: Meaning) => JSON.stringify(a) === JSON.stringify(b);

function* symbolsSuiting(meaning: Meaning): Generator<string> {
  if (typeof meaning !== "string") {
    if ("one_way" in meaning) yield { up: "^", down: "v", left: "<", right: ">" }[meaning.one_way];
    if ("portal" in meaning) yield* "1234567890";
    if ("cost" in meaning) yield* "~%:";
  }
  yield* "+=&*!?_|/↓";
  for (let code = 0xc0; ; code++) yield String.fromCodePoint(code);
}

/** A symbol for the meaning, and the drawing whose legend has it. */
function withSymbol(drawing: Drawing, meaning: Meaning): [Drawing, string] {
  const known = Object.entries(drawing.meanings).find(([, other]) => isSame(other, meaning));
  if (known) return [drawing, known[0]];
  const symbols = symbolsSuiting(meaning);
  let symbol: string;
  do symbol = symbols.next().value as string;
  while (symbol in drawing.meanings);
  const entry = { [symbol]: meaning };
  const meanings = { ...drawing.meanings, ...entry };
  return [{ ...drawing, meanings, legend: { ...drawing.legend, ...entry } }, symbol];
}

function covers({ at, size = [1, 1] }: LevelObject, [row, col]: CellLike): boolean {
  return row >= at[0] && row < at[0] + size[0] && col >= at[1] && col < at[1] + size[1];
}

/** The same drawing if nothing changes. Cells outside it are passed over. */
export function paint(original: Drawing, cells: readonly CellLike[], meaning: Meaning): Drawing {
  const changed = cells.filter(
    (cell) => contains(original, cell) && !isSame(tileAt(original, cell), meaning),
  );
  if (changed.length === 0) return original;
  const [drawing, symbol] = withSymbol(original, meaning);
  const rows = [...drawing.rows];
  let objects = drawing.objects;
  for (const cell of changed) {
    rows[cell[0]] = rows[cell[0]]!.with(cell[1], symbol);
    // A larger object stays whole, so that a wide door is still one door, and is painted over.
    objects = objects.filter((object) => object.size || !covers(object, cell));
    if (objects.some((object) => covers(object, cell))) {
      objects = [...objects, { at: cell, is: meaning }];
    }
  }
  return { ...drawing, rows, objects };
}

export function cellsWith(drawing: Drawing, meaning: Meaning & string): CellLike[] {
  const width = widthOf(drawing);
  const cells: CellLike[] = [];
  tilesOf(drawing).forEach((tile, index) => {
    if (tile === meaning) cells.push([Math.floor(index / width), index % width]);
  });
  return cells;
}

/** Cuts off, or adds floor, at the bottom and the right. */
export function resize(original: Drawing, height: number, width: number): Drawing {
  const [drawing, floor] = withSymbol(original, "floor");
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
  return { ...drawing, rows, objects };
}

export function describeTile(meaning: Meaning): string {
  if (typeof meaning === "string") return meaning;
  if ("key" in meaning) return `key ${meaning.key}`;
  if ("portal" in meaning) return `portal ${meaning.portal}`;
  if ("one_way" in meaning) return `one-way ${meaning.one_way}`;
  if ("cost" in meaning) return `terrain of cost ${meaning.cost}`;
  return `lock ${meaning.lock}${meaning.count ? ` (needs ${meaning.count})` : ""}`;
}
