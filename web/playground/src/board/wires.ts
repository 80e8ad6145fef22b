// The lines from switches and plates to their gates, and from links to where they lead.
import type { CellLike } from "leewave";

import { cellsWhere, stackAt, type Drawing } from "../drawing.ts";
import { fieldsOf } from "../meanings.ts";
import { colourOfFlag, type Colours } from "./colours.ts";
import { inCell, stroke, type Pen } from "./pen.ts";

export interface Wire {
  from: CellLike;
  to: CellLike;
  /** A link has none. */
  flag?: string;
}

/** More would hide the level, so then only those of the cell under the cursor show. */
const MOST_SHOWN = 60;
/** A flag with more pairs of a switch and a gate has only its colour and its letter. */
const MOST_PAIRS = 10_000;
const ARROWHEAD = new Path2D("M-.22 -.15 L0 0 L-.22 .15");

const distance = (a: CellLike, b: CellLike) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const nearest = (cells: readonly CellLike[], to: CellLike) =>
  cells.reduce((best, cell) => (distance(cell, to) < distance(best, to) ? cell : best));

/** Each gate is joined to its nearest switch or plate, and each of those to its nearest gate. */
function wiresOfFlag(flag: string, setters: CellLike[], gates: CellLike[]): Wire[] {
  const pairs = setters.length * gates.length;
  if (pairs === 0 || pairs > MOST_PAIRS) return [];
  const wires = [
    ...setters.map((from) => ({ from, to: nearest(gates, from), flag })),
    ...gates.map((to) => ({ from: nearest(setters, to), to, flag })),
  ];
  return [...new Map(wires.map((wire) => [[wire.from, wire.to].join(), wire])).values()];
}

export function wiresOf(drawing: Drawing): Wire[] {
  const links: Wire[] = [];
  const flags = new Map<string, { setters: CellLike[]; gates: CellLike[] }>();
  const ends = (name: string) =>
    flags.get(name) ?? flags.set(name, { setters: [], gates: [] }).get(name)!;
  const wired = cellsWhere(drawing, (tile) =>
    ["link", "switch", "plate", "gate"].some((field) => field in fieldsOf(tile)),
  );
  for (const cell of wired) {
    for (const tile of stackAt(drawing, cell).map(fieldsOf)) {
      const setter = tile.switch ?? tile.plate;
      if (setter) ends(setter).setters.push(cell);
      if (tile.gate) ends(tile.gate).gates.push(cell);
      if (tile.link) links.push({ from: cell, to: tile.link });
    }
  }
  return [
    ...links,
    ...[...flags].flatMap(([name, { setters, gates }]) => wiresOfFlag(name, setters, gates)),
  ];
}

/** A link bends as the jump of a trail does, so that the way back has a line of its own. */
function drawWire(pen: Pen, { from, to, flag }: Wire, colours: Colours): void {
  const length = distance(from, to);
  const width = Math.max(0.06, 1 / pen.getTransform().a);
  inCell(pen, to, () => {
    pen.rotate(Math.atan2(to[0] - from[0], to[1] - from[1]));
    pen.setLineDash([2 * width, 2.5 * width]);
    if (flag) {
      stroke(pen, new Path2D(`M-.4 0 H${0.4 - length}`), width, colourOfFlag(flag));
      return;
    }
    stroke(
      pen,
      new Path2D(`M0 0 Q${-length / 2} ${-length / 6} ${-length} 0`),
      width,
      colours.link,
    );
    pen.setLineDash([]);
    pen.rotate(Math.atan(1 / 3));
    stroke(pen, ARROWHEAD, 1.3 * width, colours.link);
  });
}

/** Those of the cell under the cursor stand out. */
export function drawWires(
  pen: Pen,
  wires: readonly Wire[],
  cursor: CellLike | undefined,
  colours: Colours,
) {
  const isPointed = ({ from, to }: Wire) =>
    cursor !== undefined && (distance(from, cursor) === 0 || distance(to, cursor) === 0);
  const pointed = wires.filter(isPointed).slice(0, MOST_SHOWN);
  pen.globalAlpha = pointed.length > 0 ? 0.25 : 0.7;
  for (const wire of wires.length <= MOST_SHOWN ? wires : []) drawWire(pen, wire, colours);
  pen.globalAlpha = 1;
  for (const wire of pointed) drawWire(pen, wire, colours);
}
