// A meaning has the tile that fills its cell, any tiles beneath that, and any thin walls on its sides.
import type { Arrow, CellLike, CombinedMeaning, Meaning } from "leewave";

/** In the order in which they lie on a cell, the topmost first. */
const ITEMS = [
  "start",
  "exit",
  "key",
  "lock",
  "block",
  "gate",
  "switch",
  "link",
  "portal",
  "one_way",
] as const;
const GROUNDS = ["plate", "fragile", "conveyor", "ice", "needs", "cost", "wall", "floor"] as const;
const KINDS = [...ITEMS, ...GROUNDS];
export type Kind = (typeof KINDS)[number];

/** The field that says more about a kind. */
const DETAILS: Partial<Record<Kind, string>> = {
  lock: "count",
  link: "forced",
  switch: "sets",
  gate: "open_when",
};

/** What a brush paints. */
export type Tile =
  | Exclude<Extract<Meaning, string>, "ignore">
  | { key: string }
  | { lock: string; count?: number }
  | { one_way: Arrow }
  | { portal: string }
  | { cost: number }
  | { needs: string }
  | { link: CellLike; forced?: boolean }
  | { switch: string; sets?: "toggle" | "on" | "off" }
  | { gate: string; open_when?: "on" | "off" }
  | { conveyor: Arrow }
  | { plate: string };

export const isSame = (a: Meaning, b: Meaning) => JSON.stringify(a) === JSON.stringify(b);

/** The topmost first. There is none for a meaning that leaves its cell as it is. */
export function tilesIn(meaning: Meaning): Tile[] {
  if (typeof meaning === "string") return meaning === "ignore" ? [] : [meaning];
  const kinds = KINDS.filter((kind) => kind in meaning);
  return kinds
    .filter((kind, index) => kind !== "floor" || index === 0)
    .map((kind) => {
      const own = Object.entries(meaning).filter(
        ([name]) => name === kind || name === DETAILS[kind],
      );
      return (own.length === 1 && own[0]![1] === true ? kind : Object.fromEntries(own)) as Tile;
    });
}

export function tileOf(meaning: Meaning): Tile | undefined {
  return tilesIn(meaning)[0];
}

export function sidesOf(meaning: Meaning): readonly Arrow[] {
  return typeof meaning === "string" ? [] : (meaning.walls ?? []);
}

/** The tile as an object, so that any field can be asked for. */
export function fieldsOf(tile: Tile): CombinedMeaning {
  return typeof tile === "string" ? { [tile]: true } : tile;
}

/** The tiles with thin walls on those sides, written as the engine writes them. */
export function meaningOf(tiles: readonly Tile[], walls: readonly Arrow[]): Meaning {
  if (walls.length === 0 && tiles.length <= 1) return tiles[0] ?? "floor";
  const fields = tiles.filter((tile) => tile !== "floor").map(fieldsOf);
  return Object.assign({}, ...fields, walls.length > 0 && { walls }) as Meaning;
}

export function kindOf(tile: Tile): Kind {
  return typeof tile === "string" ? tile : KINDS.find((kind) => kind in tile)!;
}

/** Ground fills its cell, and other tiles stand on it. */
export function isGround(tile: Tile): boolean {
  return (GROUNDS as readonly Kind[]).includes(kindOf(tile));
}

/** The name of the key that the tile is, or asks for. */
export function keyNameOf(tile: Tile): string | undefined {
  const { key, lock, needs } = fieldsOf(tile);
  return key ?? lock ?? needs;
}

export function describeTile(tile: Tile): string {
  if (typeof tile === "string") return tile === "fragile" ? "fragile floor" : tile;
  if ("one_way" in tile) return `one-way ${tile.one_way}`;
  if ("cost" in tile) return `terrain of cost ${tile.cost}`;
  if ("needs" in tile) return `terrain that needs ${tile.needs}`;
  if ("link" in tile) return `${tile.forced ? "pit" : "link"} to ${tile.link.join()}`;
  const [kind, fields] = [kindOf(tile), fieldsOf(tile)];
  const { count, sets, open_when } = fields;
  const detail = count
    ? `needs ${count}`
    : sets
      ? `sets ${sets}`
      : open_when && `open when ${open_when}`;
  return `${kind} ${fields[kind as "key"]!}${detail ? ` (${detail})` : ""}`;
}
