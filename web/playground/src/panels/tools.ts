// What each brush paints. Its settings are the fields of index.html that name it in `data-tools`.
import type { Arrow, CombinedMeaning } from "leewave";

import type { Brush } from "../board/stroke.ts";
import { input, select } from "../dom.ts";
import type { Tile } from "../meanings.ts";

/** What a brush offers a choice of: the usual values, and the fields whose names a level adds. */
export const VARIANTS = {
  key: { usual: Array.from("abcdef"), fields: ["key", "lock", "needs"] },
  portal: { usual: Array.from("1234"), fields: ["portal"] },
  arrow: { usual: ["left", "up", "down", "right"], fields: [] },
  switch: { usual: Array.from("xyz"), fields: ["switch"] },
  plate: { usual: Array.from("uv"), fields: ["plate"] },
  gate: { usual: Array.from("uvxyz"), fields: ["gate", "switch", "plate"] },
} satisfies Record<string, { usual: string[]; fields: (keyof CombinedMeaning)[] }>;
export type Variant = keyof typeof VARIANTS;

export interface Tool {
  name: string;
  /** The key that chooses it. */
  shortcut: string;
  hint: string;
  variant?: Variant;
  /** By default, a line. */
  drag?: Brush["drag"];
  /** From the chosen value of its variant. */
  tile: (value: string) => Tile;
}

function lockTile(lock: string): Tile {
  const count = input("count").valueAsNumber;
  return count > 1 && input("count").validity.valid ? { lock, count } : { lock };
}

function switchTile(name: string): Tile {
  const sets = select("sets").value;
  return sets === "on" || sets === "off" ? { switch: name, sets } : { switch: name };
}

function gateTile(gate: string): Tile {
  return select("open-when").value === "off" ? { gate, open_when: "off" } : { gate };
}

const AIM = "Drag from it to where it leads, or click both.";

export const TOOLS: readonly Tool[] = [
  { name: "Wall", shortcut: "1", hint: "Blocks the way.", tile: () => "wall" },
  { name: "Floor", shortcut: "2", hint: "Erases what is in a cell.", tile: () => "floor" },
  {
    name: "Terrain",
    shortcut: "3",
    hint: "Floor that costs more to enter.",
    tile: () => ({ cost: input("cost").valueAsNumber }),
  },
  {
    name: "Key",
    shortcut: "4",
    hint: "Opens the locks of the same name.",
    variant: "key",
    drag: "dot",
    tile: (key) => ({ key }),
  },
  {
    name: "Lock",
    shortcut: "5",
    hint: "Entered only while holding its key.",
    variant: "key",
    tile: lockTile,
  },
  {
    name: "One-way",
    shortcut: "6",
    hint: "No step may go against the arrow.",
    variant: "arrow",
    tile: (way) => ({ one_way: way as Arrow }),
  },
  {
    name: "Portal",
    shortcut: "7",
    hint: "Portals of one name are a step apart.",
    variant: "portal",
    drag: "dot",
    tile: (portal) => ({ portal }),
  },
  {
    name: "Start",
    shortcut: "8",
    hint: "Moves the nearest start.",
    drag: "move",
    tile: () => "start",
  },
  { name: "Exit", shortcut: "9", hint: "Reaching any exit wins the level.", tile: () => "exit" },
  {
    name: "Water",
    shortcut: "W",
    hint: "Terrain that needs a key, such as flippers.",
    variant: "key",
    tile: (needs) => ({ needs }),
  },
  {
    name: "Link",
    shortcut: "L",
    hint: `A step one way, such as stairs. ${AIM}`,
    drag: "aim",
    tile: () => ({ link: [0, 0] }),
  },
  {
    name: "Pit",
    shortcut: "P",
    hint: `A link that must be taken. ${AIM}`,
    drag: "aim",
    tile: () => ({ link: [0, 0], forced: true }),
  },
  {
    name: "Switch",
    shortcut: "S",
    hint: "Each step onto it works the gates of its name.",
    variant: "switch",
    drag: "dot",
    tile: switchTile,
  },
  {
    name: "Gate",
    shortcut: "G",
    hint: "Follows the switches or plates of its name, which start off.",
    variant: "gate",
    tile: gateTile,
  },
  {
    name: "Block",
    shortcut: "B",
    hint: "A step into it pushes it one cell on.",
    drag: "dot",
    tile: () => "block",
  },
  {
    name: "Plate",
    shortcut: "T",
    hint: "On while every plate of its name has a block on it.",
    variant: "plate",
    drag: "dot",
    tile: (plate) => ({ plate }),
  },
  {
    name: "Ice",
    shortcut: "I",
    hint: "Who steps onto it must repeat that step.",
    tile: () => "ice",
  },
  {
    name: "Conveyor",
    shortcut: "C",
    hint: "Who enters it must step that way.",
    variant: "arrow",
    tile: (way) => ({ conveyor: way as Arrow }),
  },
  {
    name: "Fragile",
    shortcut: "F",
    hint: "Floor that can be entered once.",
    tile: () => "fragile",
  },
];
