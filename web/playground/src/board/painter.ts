// Turns strokes into edits, and keeps the cursor. It listens to the keyboard itself.
import type { CellLike } from "leewave";

import { box } from "../dom.ts";
import { contains, stackAt, type Drawing } from "../drawing.ts";
import type { History } from "../history.ts";
import { describeTile } from "../meanings.ts";
import type { Board } from "./board.ts";
import { placeOf } from "./floors.ts";
import { Stroke, type Brush } from "./stroke.ts";

function describeCell(drawing: Drawing, cell: CellLike): string {
  const tiles = stackAt(drawing, cell).map(describeTile).join(", ");
  return [cell.join(), tiles, placeOf(drawing, cell)].filter(Boolean).join(" · ");
}

export const ERASER: Brush = { tile: "floor", drag: "line" };
const ARROW_KEYS = new Map<string, CellLike>([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
]);

export class Painter {
  #stroke: Stroke | undefined;
  #cursor: CellLike = [0, 0];

  constructor(
    private readonly board: Board,
    private readonly history: History,
    /** Gives no brush while its settings are wrong. */
    private readonly brushes: { take(): Brush | undefined },
  ) {
    const { canvas } = board;
    canvas.addEventListener("keydown", (event) => {
      if (this.#onKey(event)) event.preventDefault();
    });
    canvas.addEventListener("focus", () => {
      if (canvas.matches(":focus-visible")) this.point(this.#cursorInside());
    });
    canvas.addEventListener("blur", () => {
      if (!this.isDragging) this.finish();
      this.point(undefined);
    });
  }

  get isDragging(): boolean {
    return this.#stroke?.isDrag ?? false;
  }

  begin(cell: CellLike, isDrag: boolean, brush = this.brushes.take()): void {
    this.finish();
    const { drawing } = this.history;
    // The first click of a link leaves an anchor, and the second goes on from there.
    const anchor = brush?.drag === "aim" ? this.board.anchor : undefined;
    const isFirstClick = brush?.drag === "aim" && !anchor && contains(drawing, cell);
    this.board.anchor = isFirstClick ? cell : undefined;
    this.#stroke = brush && new Stroke(drawing, brush, anchor ?? cell, isDrag);
    this.#stroke?.extendTo(cell);
    this.#draft(cell);
  }

  extendTo(cell: CellLike): void {
    if (!this.#isStrokeLive()) this.#stroke = undefined;
    this.#stroke?.extendTo(cell);
    this.#draft(cell);
  }

  finish(): void {
    if (this.#stroke) this.history.finish(this.#stroke);
    this.#stroke = undefined;
  }

  /** Takes back a drag that has turned out to be none. */
  abandon(): void {
    if (!this.#stroke?.isDrag) return;
    this.history.abandon(this.#stroke);
    this.#stroke = undefined;
  }

  point(cell: CellLike | undefined): void {
    const { drawing } = this.history;
    const inside = cell && contains(drawing, cell) ? cell : undefined;
    // A line of the keyboard's goes on from the cursor, and so ends when the mouse takes that away.
    if (inside && inside.join() !== this.#cursor.join() && !this.isDragging) this.finish();
    this.#showCursor(inside);
  }

  #showCursor(cell: CellLike | undefined): void {
    this.#cursor = cell ?? this.#cursor;
    this.board.setCursor(cell);
    box("pointed").textContent = cell ? describeCell(this.history.drawing, cell) : "";
  }

  /** False once something else, such as an undo, has changed the level. */
  #isStrokeLive(): boolean {
    return this.#stroke?.drawing === this.history.drawing;
  }

  #draft(cell: CellLike): void {
    const stroke = this.#stroke;
    if (stroke && stroke.drawing !== this.history.drawing)
      this.history.draft(stroke, stroke.drawing);
    this.#showCursor(contains(this.history.drawing, cell) ? cell : undefined);
  }

  #cursorInside(): CellLike {
    return contains(this.history.drawing, this.#cursor) ? this.#cursor : [0, 0];
  }

  /** Arrows with Shift make one stroke, until any other key is pressed. */
  #onKey(event: KeyboardEvent): boolean {
    const { key } = event;
    if (key === "Shift" || this.isDragging) return false;
    const step = ARROW_KEYS.get(key);
    if (!step || !event.shiftKey) this.finish();
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const from = this.#cursorInside();
    if (step) {
      const to = [from[0] + step[0], from[1] + step[1]] as const;
      if (event.shiftKey && !this.#isStrokeLive()) this.begin(from, false);
      this.extendTo(contains(this.history.drawing, to) ? to : from);
    } else if ([" ", "Enter", "Delete", "Backspace"].includes(key)) {
      this.begin(from, false, key === "Delete" || key === "Backspace" ? ERASER : undefined);
      this.finish();
    } else {
      return false;
    }
    this.board.view.reveal(this.#cursor);
    return true;
  }
}
