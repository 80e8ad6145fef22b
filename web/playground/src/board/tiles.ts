// The picture of each kind of cell. All drawing is in cell widths, about the cell's centre.
import type { CellLike, Meaning } from "leewave";

import { colourOfName, colourOfPortal, type Colours } from "./colours.ts";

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
export function isGround(meaning: Meaning): boolean {
  return (
    meaning === "floor" || meaning === "wall" || (typeof meaning !== "string" && "cost" in meaning)
  );
}

/** Draws anything that is not ground. */
export function drawItem(pen: Pen, meaning: Meaning, colours: Colours): void {
  if (meaning === "start") {
    drawAgent(pen, colours.route);
  } else if (meaning === "exit") {
    pen.fillStyle = colours.exit;
    slab(pen, [-0.43, -0.43, 0.86, 0.86]);
    stroke(pen, FLAG, 0.07, WHITE);
    pen.fillStyle = WHITE;
    pen.fill(FLAG);
  } else if (typeof meaning === "string") {
    return;
  } else if ("key" in meaning) {
    drawKey(pen, meaning.key);
  } else if ("lock" in meaning) {
    drawLock(pen, meaning.lock, meaning.count ?? 1);
  } else if ("one_way" in meaning) {
    pen.rotate(TURNS[meaning.one_way] * Math.PI);
    stroke(pen, CHEVRONS, 0.1, colours.ink);
  } else if ("portal" in meaning) {
    const colour = colourOfPortal(meaning.portal);
    disc(pen, 0, 0, 0.4, colours.floor);
    ring(pen, 0.39, 0.09, colour);
    ring(pen, 0.27, 0.03, colour);
    label(pen, initialOf(meaning.portal), 0, 0, 0.34, colour);
  }
}

/** Fills the floor, and then each run of like cells in a row as one rectangle. */
export function drawGround(pen: Pen, tiles: readonly Meaning[], width: number, colours: Colours) {
  const height = tiles.length / width;
  const pixel = 1 / pen.getTransform().a;
  pen.fillStyle = colours.floor;
  pen.fillRect(0, 0, width, height);
  if (pixel < 1 / 8) {
    pen.fillStyle = colours.line;
    for (let row = 1; row < height; row++) pen.fillRect(0, row, width, pixel);
    for (let col = 1; col < width; col++) pen.fillRect(col, 0, pixel, height);
  }
  for (let first = 0, end = 1; first < tiles.length; first = end++) {
    const tile = tiles[first]!;
    while (end % width !== 0 && tiles[end] === tile) end++;
    const cost = typeof tile !== "string" && "cost" in tile ? tile.cost : undefined;
    if (tile !== "wall" && cost === undefined) continue;
    pen.fillStyle = cost === undefined ? colours.wall : cost < 1 ? colours.exit : colours.terrain;
    pen.globalAlpha =
      cost === undefined ? 1 : Math.min(0.12 + 0.2 * Math.abs(Math.log2(cost)), 0.85);
    pen.fillRect(first % width, Math.floor(first / width), end - first, 1);
  }
  pen.globalAlpha = 1;
}

/** Draws a whole grid at rest, with `side` pixels for each cell: a thumbnail, or a brush. */
export function drawStill(
  canvas: HTMLCanvasElement,
  tiles: readonly Meaning[],
  width: number,
  side: number,
  colours: Colours,
): void {
  canvas.width = width * side;
  canvas.height = (tiles.length / width) * side;
  const pen = canvas.getContext("2d")!;
  pen.scale(side, side);
  drawGround(pen, tiles, width, colours);
  tiles.forEach((tile, index) => {
    if (isGround(tile)) return;
    inCell(pen, [Math.floor(index / width), index % width], () => {
      drawItem(pen, tile, colours);
    });
  });
}
