// What one stroke of a brush makes of the drawing.
import type { CellLike } from "leewave";

import { cellsWhere, contains, type Drawing } from "../drawing.ts";
import { moveStart, paint } from "../edits.ts";
import type { Gesture } from "../history.ts";
import { fieldsOf, type Tile } from "../meanings.ts";

export interface Brush {
  tile: Tile;
  /**
   * What a drag does: paint every cell on the way, or only the first; move the nearest start; or aim
   * a link on the first cell at the last.
   */
  drag: "line" | "dot" | "move" | "aim";
}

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

/** The start that a stroke takes along: the one under it, or for a brush that moves, the nearest. */
function startToMove(drawing: Drawing, brush: Brush, cell: CellLike): CellLike | undefined {
  if (brush.tile !== "start") return undefined;
  const distance = ([row, col]: CellLike) => Math.hypot(row - cell[0], col - cell[1]);
  const starts = cellsWhere(drawing, (tile) => tile === "start");
  const [nearest] = starts.sort((a, b) => distance(a) - distance(b));
  return nearest && (brush.drag === "move" || distance(nearest) === 0) ? nearest : undefined;
}

export class Stroke implements Gesture {
  /** With all that the stroke has done so far. */
  drawing: Drawing;
  readonly #start: CellLike | undefined;
  #last: CellLike;

  constructor(
    private readonly before: Drawing,
    private readonly brush: Brush,
    private readonly first: CellLike,
    readonly isDrag: boolean,
  ) {
    this.drawing = before;
    this.#start = startToMove(before, brush, first);
    this.#last = first;
    this.#apply(first);
  }

  extendTo(cell: CellLike): void {
    const follows = this.brush.drag !== "dot" || this.#start;
    if (follows && cell.join() !== this.#last.join()) this.#apply(cell);
  }

  #apply(cell: CellLike): void {
    const { before, brush } = this;
    if (brush.drag === "line") {
      this.drawing = paint(this.drawing, lineOf(this.#last, cell), brush.tile);
    } else if (brush.drag === "aim") {
      const link = { ...fieldsOf(brush.tile), link: cell };
      const leads = contains(before, cell) && cell.join() !== this.first.join();
      this.drawing = leads ? paint(before, [this.first], link) : before;
    } else if (contains(before, cell)) {
      // From the drawing as it was, so that what the stroke only crosses stays.
      this.drawing = this.#start
        ? moveStart(before, this.#start, cell)
        : paint(before, [cell], brush.tile);
    }
    this.#last = cell;
  }
}
