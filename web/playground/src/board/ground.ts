// The pictures of walls, terrain and all else that fills a cell.
import type { Arrow, CellLike } from "leewave";

import { fieldsOf, isGround, type Tile } from "../meanings.ts";
import { colourOfFlag, type Colours } from "./colours.ts";
import { face, fill, inCell, initialOf, label, square, stroke, type Pen } from "./pen.ts";
import { drawLock } from "./tiles.ts";
import type { Area } from "./view.ts";

/** The tiles in each cell, row after row. */
export type Stacks = readonly (readonly Tile[])[];

const RIPPLES = new Path2D("M-.36 -.16 q.1 -.1 .2 0 t.2 0 M-.04 .22 q.1 -.1 .2 0 t.2 0");
const GLINTS = new Path2D("M-.28 .02 L.02 -.28 M-.1 .2 L.26 -.16");
const RAILS = new Path2D("M-.47 -.42 H.47 M-.47 .42 H.47");
const BELT_ARROW = new Path2D("M-.14 -.22 L.2 0 L-.14 .22 Z");
const CRACKS = new Path2D(
  "M-.38 -.3 L-.12 -.16 L-.04 .04 L.2 .1 L.38 .32 M-.12 -.16 L.08 -.38 M-.04 .04 L-.24 .36 M.2 .1 L.38 -.1",
);
const HOLE = new Path2D(
  "M-.4 -.34 L-.1 -.42 L.1 -.34 L.38 -.42 L.34 -.08 L.43 .36 L.08 .34 L-.2 .43 L-.42 .34 L-.34 0 Z",
);
/** Cells of fewer pixels than this have colours alone. */
const FEWEST_PIXELS = 8;

/** Sets the colour that the tile fills its cell with. False if it has none. */
function chooseFill(pen: Pen, tile: Tile, colours: Colours): boolean {
  const { cost, needs, conveyor } = fieldsOf(tile);
  pen.globalAlpha = cost ? Math.min(0.12 + 0.2 * Math.abs(Math.log2(cost)), 0.85) : 1;
  if (cost) pen.fillStyle = cost < 1 ? colours.exit : colours.terrain;
  else if (needs) pen.fillStyle = colours.water;
  else if (conveyor) pen.fillStyle = colours.belt;
  else if (tile === "wall" || tile === "ice" || tile === "fragile") pen.fillStyle = colours[tile];
  else return false;
  return true;
}

function drawPattern(pen: Pen, tile: Tile, colours: Colours): void {
  const { needs, conveyor, plate } = fieldsOf(tile);
  if (needs) stroke(pen, RIPPLES, 0.05, colours.ripple);
  if (tile === "ice") stroke(pen, GLINTS, 0.05, colours.glint);
  if (tile === "fragile") {
    stroke(pen, square(0.9), 0.03, colours.crack);
    stroke(pen, CRACKS, 0.045, colours.crack);
  }
  if (conveyor) {
    face(pen, conveyor);
    stroke(pen, RAILS, 0.05, colours.ink);
    fill(pen, BELT_ARROW, colours.ink);
  }
  if (plate) {
    stroke(pen, square(0.88), 0.08, colourOfFlag(plate));
    label(pen, initialOf(plate), 0, 0, 0.42, colourOfFlag(plate));
    pen.globalAlpha = 0.2;
    fill(pen, square(0.88), colourOfFlag(plate));
  }
}

/** Draws cells side by side that have this stack, from column `first` up to `end`. */
type RunPainter = (row: number, first: number, end: number) => void;

function painterOf(pen: Pen, stack: readonly Tile[], colours: Colours): RunPainter {
  const grounds = stack.filter((tile) => isGround(tile) && tile !== "floor");
  const hasRoom = pen.getTransform().a >= FEWEST_PIXELS;
  const patterned = grounds
    .filter((tile) => hasRoom && tile !== "wall" && !fieldsOf(tile).cost)
    .reverse();
  return (row, first, end) => {
    for (const tile of grounds) {
      if (chooseFill(pen, tile, colours)) pen.fillRect(first, row, end - first, 1);
      pen.globalAlpha = 1;
    }
    for (const tile of patterned) {
      for (let col = first; col < end; col++) {
        inCell(pen, [row, col], () => {
          drawPattern(pen, tile, colours);
        });
      }
    }
  };
}

export function drawGround(pen: Pen, stacks: Stacks, width: number, area: Area, colours: Colours) {
  const { top, left, bottom, right } = area;
  const pixel = 1 / pen.getTransform().a;
  pen.fillStyle = colours.floor;
  pen.fillRect(left, top, right - left, bottom - top);
  if (pixel < 1 / 8) {
    pen.fillStyle = colours.line;
    for (let row = top || 1; row < bottom; row++) pen.fillRect(left, row, right - left, pixel);
    for (let col = left || 1; col < right; col++) pen.fillRect(col, top, pixel, bottom - top);
  }
  const painters = new Map<readonly Tile[], RunPainter>();
  for (let row = top; row < bottom; row++) {
    for (let first = left, end = left + 1; first < right; first = end++) {
      const stack = stacks[row * width + first]!;
      while (end < right && stacks[row * width + end] === stack) end++;
      if (!painters.has(stack)) painters.set(stack, painterOf(pen, stack, colours));
      painters.get(stack)!(row, first, end);
    }
  }
}

/** Fragile floor that has been entered. `size` grows from 0 to 1. */
export function drawHole(pen: Pen, size: number, colours: Colours): void {
  pen.globalAlpha = size;
  fill(pen, square(1), colours.floor);
  pen.scale(size, size);
  stroke(pen, HOLE, 0.08, colours.crack);
  fill(pen, HOLE, colours.hole);
}

/** One cell of each stretch of terrain that needs a key, with the name of that key. */
export function lakesIn(stacks: Stacks, width: number): [CellLike, string][] {
  const needsOf = (stack: readonly Tile[]) =>
    stack.map((tile) => fieldsOf(tile).needs).find(Boolean);
  const needs = new Map(Array.from(new Set(stacks), (stack) => [stack, needsOf(stack)]));
  const unseen = stacks.map((stack) => needs.get(stack));
  const lakes: [CellLike, string][] = [];
  unseen.forEach((name, first) => {
    if (!name) return;
    lakes.push([[Math.floor(first / width), first % width], name]);
    for (let at, waiting = [first]; (at = waiting.pop()) !== undefined;) {
      if (unseen[at] !== name) continue;
      unseen[at] = undefined;
      waiting.push(at - width, at + width);
      if (at % width > 0) waiting.push(at - 1);
      if (at % width < width - 1) waiting.push(at + 1);
    }
  });
  return lakes;
}

/** Shows which key a stretch of terrain needs. */
export function drawLakeSign(pen: Pen, [cell, name]: [CellLike, string]): void {
  inCell(pen, cell, () => {
    pen.translate(-0.14, -0.14);
    pen.scale(0.58, 0.58);
    drawLock(pen, name, 1);
  });
}

export function drawThinWalls(
  pen: Pen,
  walls: Iterable<[CellLike, readonly Arrow[]]>,
  colours: Colours,
) {
  const path = new Path2D();
  for (const [[row, col], sides] of walls) {
    for (const side of sides) {
      path.moveTo(col + Number(side === "right"), row + Number(side === "down"));
      path.lineTo(col + Number(side !== "left"), row + Number(side !== "up"));
    }
  }
  stroke(pen, path, Math.max(0.14, 1 / pen.getTransform().a), colours.ink);
}
