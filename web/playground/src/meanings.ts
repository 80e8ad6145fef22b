// A meaning has the tile that fills its cell, any tiles beneath that, and any thin walls on its sides.
import type { Arrow, Meaning } from "leewave";

const WORDS = ["floor", "wall", "start", "exit"] as const;
const KINDS = ["key", "lock", "portal", "one_way", "cost"] as const;

/** What a brush paints. */
export type Tile =
  | (typeof WORDS)[number]
  | { key: string }
  | { lock: string; count?: number }
  | { one_way: Arrow }
  | { portal: string }
  | { cost: number };

export const isSame = (a: Meaning, b: Meaning) => JSON.stringify(a) === JSON.stringify(b);

/** The topmost first. There is none for a meaning that leaves its cell as it is. */
export function tilesIn(meaning: Meaning): Tile[] {
  if (typeof meaning === "string") return meaning === "ignore" ? [] : [meaning];
  const fields = Object.entries(meaning);
  const tiles: Tile[] = WORDS.filter((word) => word !== "floor" && word in meaning);
  for (const kind of KINDS.filter((each) => each in meaning)) {
    const own = fields.filter(([name]) => name === kind || (name === "count" && kind === "lock"));
    tiles.push(Object.fromEntries(own) as Tile);
  }
  return tiles.length === 0 && "floor" in meaning ? ["floor"] : tiles;
}

export function tileOf(meaning: Meaning): Tile | undefined {
  return tilesIn(meaning)[0];
}

export function sidesOf(meaning: Meaning): readonly Arrow[] {
  return typeof meaning === "string" ? [] : (meaning.walls ?? []);
}

/** The tile with thin walls on those sides, written as the engine writes it. */
export function meaningOf(tile: Tile, walls: readonly Arrow[]): Meaning {
  if (walls.length === 0) return tile;
  if (tile === "floor") return { walls };
  return { ...(typeof tile === "string" ? { [tile]: true } : tile), walls };
}

export function kindOf(tile: Tile): (typeof WORDS | typeof KINDS)[number] {
  return typeof tile === "string" ? tile : KINDS.find((kind) => kind in tile)!;
}

/** The name of the key that a key or a lock stands for. */
export function keyNameOf(tile: Tile): string | undefined {
  if (typeof tile === "string") return undefined;
  return "key" in tile ? tile.key : "lock" in tile ? tile.lock : undefined;
}

export function describeTile(tile: Tile): string {
  if (typeof tile === "string") return tile;
  if ("key" in tile) return `key ${tile.key}`;
  if ("portal" in tile) return `portal ${tile.portal}`;
  if ("one_way" in tile) return `one-way ${tile.one_way}`;
  if ("cost" in tile) return `terrain of cost ${tile.cost}`;
  return `lock ${tile.lock}${tile.count ? ` (needs ${tile.count})` : ""}`;
}
