// Painting with a mouse, a finger or the keyboard.
import type { CellLike, Meaning } from "leewave";

import { box } from "../dom.ts";
import { cellsWith, contains, describeTile, paint, tileAt, type Drawing } from "../drawing.ts";
import type { Board } from "./board.ts";

export interface Brush {
  meaning: Meaning;
  /** What a drag does: paint every cell on the way, only the first, or move the one start. */
  drag: "line" | "dot" | "move";
}

/** Where strokes go. A stroke is a series of drafts, and one step of undo. */
interface Easel {
  drawing(): Drawing;
  brush(): Brush;
  draft(drawing: Drawing): void;
  commit(): void;
  dropDraft(): void;
}

const ERASER: Brush = { meaning: "floor", drag: "line" };
const ARROW_KEYS = new Map<string, CellLike>([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
]);

/** The cells of a line, joined by their sides, so that no diagonal step slips through a wall. */
function lineOf(from: CellLike, to: CellLike): CellLike[] {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const cells = [from];
  for (let rows = 0, cols = 0; rows < Math.abs(down) || cols < Math.abs(across);) {
    if ((rows + 0.5) * Math.abs(across) < (cols + 0.5) * Math.abs(down)) rows++;
    else cols++;
    cells.push([from[0] + rows * Math.sign(down), from[1] + cols * Math.sign(across)]);
  }
  return cells;
}

export class Painter {
  #stroke: { brush: Brush; before: Drawing; last: CellLike } | undefined;
  #cursor: CellLike = [0, 0];

  constructor(
    private readonly board: Board,
    private readonly easel: Easel,
  ) {
    const { canvas } = board;
    canvas.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button === 1) return;
      canvas.setPointerCapture(event.pointerId);
      this.#begin(event.button === 2 ? ERASER : easel.brush(), board.cellAt(event));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.isPrimary) this.#moveTo(board.cellAt(event));
    });
    canvas.addEventListener("pointerup", () => {
      this.#end();
    });
    // A second finger turns the stroke into a pinch, which should leave no mark.
    canvas.addEventListener("pointercancel", () => {
      this.#stroke = undefined;
      easel.dropDraft();
    });
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
    canvas.addEventListener("keydown", (event) => {
      if (this.#onKey(event)) event.preventDefault();
    });
    canvas.addEventListener("focus", () => {
      if (canvas.matches(":focus-visible")) this.#point(this.#cursorInside());
    });
    for (const leaving of ["pointerleave", "blur"]) {
      canvas.addEventListener(leaving, () => {
        this.#point(undefined);
      });
    }
  }

  #cursorInside(): CellLike {
    return contains(this.easel.drawing(), this.#cursor) ? this.#cursor : [0, 0];
  }

  #onKey(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const from = this.#cursorInside();
    const step = ARROW_KEYS.get(event.key);
    if (step) {
      const to = [from[0] + step[0], from[1] + step[1]] as const;
      if (event.shiftKey) this.#begin(this.easel.brush(), from);
      this.#moveTo(contains(this.easel.drawing(), to) ? to : from);
    } else if (event.key === " " || event.key === "Enter") {
      this.#begin(this.easel.brush(), from);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#begin(ERASER, from);
    } else {
      return false;
    }
    this.#end();
    return true;
  }

  #begin(brush: Brush, cell: CellLike): void {
    this.#stroke = { brush, before: this.easel.drawing(), last: cell };
    this.#apply(cell);
    this.#point(cell);
  }

  #moveTo(cell: CellLike): void {
    const stroke = this.#stroke;
    if (stroke && stroke.brush.drag !== "dot" && cell.join() !== stroke.last.join()) {
      this.#apply(cell);
    }
    this.#point(cell);
  }

  #end(): void {
    this.#stroke = undefined;
    this.easel.commit();
  }

  #apply(cell: CellLike): void {
    const stroke = this.#stroke!;
    const { meaning, drag } = stroke.brush;
    const drawing = this.easel.drawing();
    let next = drawing;
    if (drag !== "move") {
      next = paint(drawing, lineOf(stroke.last, cell), meaning);
    } else if (contains(drawing, cell)) {
      const cleared = paint(stroke.before, cellsWith(stroke.before, "start"), "floor");
      next = paint(cleared, [cell], meaning);
    }
    stroke.last = cell;
    if (next !== drawing) this.easel.draft(next);
  }

  #point(cell: CellLike | undefined): void {
    const drawing = this.easel.drawing();
    const inside = cell && contains(drawing, cell) ? cell : undefined;
    this.#cursor = inside ?? this.#cursor;
    this.board.setCursor(inside);
    box("pointed").textContent = inside
      ? `${inside.join()} · ${describeTile(tileAt(drawing, inside))}`
      : "";
  }
}
