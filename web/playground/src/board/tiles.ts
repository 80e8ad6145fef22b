// The picture of each kind of cell. All drawing is in cell widths, about the cell's centre.
import type { Arrow, CellLike } from "leewave";

import type { Tile } from "../meanings.ts";
import { colourOfName, colourOfPortal, type Colours } from "./colours.ts";
import type { Area } from "./view.ts";

export type Pen = CanvasRenderingContext2D;

const WHITE = "#ffffff";
const TURNS = { right: 0, down: 0.5, left: 1, up: 1.5 };
const KEY_SHAFT = new Path2D("M.04 .04 L.35 .35 M.32 .32 L.22 .42 M.2 .2 L.12 .28");
const SHACKLE = new Path2D("M-.17 -.05 V-.17 A.17 .17 0 0 1 .17 -.17 V-.05");
const CHEVRONS = new Path2D("M-.24 -.2 L-.04 0 L-.24 .2 M.04 -.2 L.24 0 L.04 .2");
const FLAG = new Path2D("M-.16 .26 V-.25 L.23 -.1 L-.16 .05 Z");

export function inCell(pen: Pen, [row, col]: CellLike, draw: () => void): void {
  pen.save();
  pen.translate(col + 0.5, row + 0.5);
  draw();
  pen.restore();
}

export function disc(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: Pen, path: Path2D, width: number, colour: string): void {
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.strokeStyle = colour;
  pen.stroke(path);
}

export function ring(pen: Pen, radius: number, width: number, colour: string): void {
  const path = new Path2D();
  path.arc(0, 0, radius, 0, 2 * Math.PI);
  stroke(pen, path, width, colour);
}

export function label(pen: Pen, text: string, x: number, y: number, size: number, colour: string) {
  // Browsers round tiny font sizes, so the text is set large and scaled down.
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  pen.font = "700 100px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = colour;
  pen.fillText(text, 0, /^[a-z]+$/.test(text) ? 29 : 36);
  pen.restore();
}

function slab(pen: Pen, [x, y, width, height]: readonly [number, number, number, number]): void {
  pen.beginPath();
  pen.roundRect(x, y, width, height, 0.12);
  pen.fill();
}

const initialOf = (name: string) => Array.from(name)[0] ?? "";

function drawKey(pen: Pen, name: string): void {
  stroke(pen, KEY_SHAFT, 0.11, colourOfName(name));
  disc(pen, -0.12, -0.12, 0.29, colourOfName(name));
  label(pen, initialOf(name), -0.12, -0.12, 0.4, WHITE);
}

function drawLock(pen: Pen, name: string, count: number): void {
  pen.fillStyle = colourOfName(name);
  slab(pen, [-0.47, -0.47, 0.94, 0.94]);
  stroke(pen, SHACKLE, 0.08, WHITE);
  pen.fillStyle = WHITE;
  slab(pen, [-0.29, -0.09, 0.58, 0.46]);
  const text = (count > 1 ? String(count) : "") + initialOf(name);
  label(pen, text, 0, 0.14, text.length > 1 ? 0.64 / text.length : 0.38, colourOfName(name));
}

export function drawAgent(pen: Pen, colour: string): void {
  disc(pen, 0, 0, 0.4, colour);
  disc(pen, 0, -0.1, 0.11, WHITE);
  pen.beginPath();
  pen.ellipse(0, 0.22, 0.19, 0.16, 0, Math.PI, 0);
  pen.fill();
}

/** Walls and terrain fill their cells, and are drawn as runs by `drawGround`. */
export function isGround(tile: Tile): boolean {
  return tile === "floor" || tile === "wall" || (typeof tile !== "string" && "cost" in tile);
}

/** Draws anything that is not ground. */
export function drawItem(pen: Pen, tile: Tile, colours: Colours): void {
  if (tile === "start") {
    drawAgent(pen, colours.route);
  } else if (tile === "exit") {
    pen.fillStyle = colours.exit;
    slab(pen, [-0.43, -0.43, 0.86, 0.86]);
    stroke(pen, FLAG, 0.07, WHITE);
    pen.fillStyle = WHITE;
    pen.fill(FLAG);
  } else if (typeof tile === "string") {
    return;
  } else if ("key" in tile) {
    drawKey(pen, tile.key);
  } else if ("lock" in tile) {
    drawLock(pen, tile.lock, tile.count ?? 1);
  } else if ("one_way" in tile) {
    pen.rotate(TURNS[tile.one_way] * Math.PI);
    stroke(pen, CHEVRONS, 0.1, colours.ink);
  } else if ("portal" in tile) {
    const colour = colourOfPortal(tile.portal);
    disc(pen, 0, 0, 0.4, colours.floor);
    ring(pen, 0.39, 0.09, colour);
    ring(pen, 0.27, 0.03, colour);
    label(pen, initialOf(tile.portal), 0, 0, 0.34, colour);
  }
}

/** An arrow or a portal that shares its cell is drawn small, in a corner. */
export function drawAside(pen: Pen, tile: Tile, colours: Colours): void {
  if (typeof tile === "string" || isGround(tile)) return;
  pen.translate("portal" in tile ? 0.3 : -0.3, 0.3);
  pen.scale(0.5, 0.5);
  disc(pen, 0, 0, 0.42, colours.floor);
  drawItem(pen, tile, colours);
}

/** Fills the floor of an area, and then each run of like cells in a row as one rectangle. */
export function drawGround(
  pen: Pen,
  tiles: readonly Tile[],
  width: number,
  area: Area,
  colours: Colours,
) {
  const { top, left, bottom, right } = area;
  const pixel = 1 / pen.getTransform().a;
  pen.fillStyle = colours.floor;
  pen.fillRect(left, top, right - left, bottom - top);
  if (pixel < 1 / 8) {
    pen.fillStyle = colours.line;
    for (let row = top || 1; row < bottom; row++) pen.fillRect(left, row, right - left, pixel);
    for (let col = left || 1; col < right; col++) pen.fillRect(col, top, pixel, bottom - top);
  }
  for (let row = top; row < bottom; row++) {
    for (let first = left, end = left + 1; first < right; first = end++) {
      const tile = tiles[row * width + first]!;
      while (end < right && tiles[row * width + end] === tile) end++;
      const cost = typeof tile !== "string" && "cost" in tile ? tile.cost : undefined;
      if (tile !== "wall" && cost === undefined) continue;
      pen.fillStyle = cost === undefined ? colours.wall : cost < 1 ? colours.exit : colours.terrain;
      pen.globalAlpha =
        cost === undefined ? 1 : Math.min(0.12 + 0.2 * Math.abs(Math.log2(cost)), 0.85);
      pen.fillRect(first, row, end - first, 1);
    }
  }
  pen.globalAlpha = 1;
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

/** Draws a whole grid at rest, with `side` pixels for each cell: a thumbnail, or a brush. */
export function drawStill(
  canvas: HTMLCanvasElement,
  tiles: readonly Tile[],
  width: number,
  side: number,
  colours: Colours,
): void {
  canvas.width = width * side;
  canvas.height = (tiles.length / width) * side;
  const pen = canvas.getContext("2d")!;
  pen.scale(side, side);
  drawGround(
    pen,
    tiles,
    width,
    { top: 0, left: 0, bottom: tiles.length / width, right: width },
    colours,
  );
  tiles.forEach((tile, index) => {
    if (isGround(tile)) return;
    inCell(pen, [Math.floor(index / width), index % width], () => {
      drawItem(pen, tile, colours);
    });
  });
}
