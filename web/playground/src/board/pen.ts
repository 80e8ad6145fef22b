// The shapes that the board is drawn with. All drawing is in cell widths.
import type { Arrow, CellLike } from "leewave";

export type Pen = CanvasRenderingContext2D;

export const WHITE = "#ffffff";
const TURNS = { right: 0, down: 0.5, left: 1, up: 1.5 };

/** What is drawn next, pointing right, points this way. */
export function face(pen: Pen, way: Arrow): void {
  pen.rotate(TURNS[way] * Math.PI);
}

/** `draw` has the cell's centre as its origin. */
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

/** A square with round corners, about the origin. */
export function square(side: number): Path2D {
  const path = new Path2D();
  path.roundRect(-side / 2, -side / 2, side, side, 0.12);
  return path;
}

export function fill(pen: Pen, path: Path2D, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(path);
}

export const initialOf = (name: string) => Array.from(name)[0] ?? "";
