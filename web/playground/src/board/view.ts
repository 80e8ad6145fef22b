// Which part of the level the canvas shows, and how large. The browser does the panning: the canvas
// sticks to the corner of a scrolling box, in which an empty element has the size of the level.
import type { CellLike } from "leewave";

import { box, button } from "../dom.ts";

/** In CSS pixels. */
const LARGEST_CELL = 64;

/** A place on the screen. */
export interface Point {
  clientX: number;
  clientY: number;
}

/** A rectangle of cells. The ends are not part of it. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export class View {
  readonly #frame = box("frame");
  readonly #scroller = box("scroller");
  readonly #extent = box("extent");
  #rows = 1;
  #cols = 1;
  /** How many of the rows lie above the level's first. */
  #headroom = 0;
  /** How many times larger the cells are than those with which the whole level fits. */
  #zoom = 1;
  /** The side of a cell, in CSS pixels and in the canvas's own. */
  #side = 1;
  #pixels = 1;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onChange: () => void,
  ) {
    new ResizeObserver(() => {
      this.#layOut();
    }).observe(this.#frame);
    this.#scroller.addEventListener("scroll", onChange);
  }

  /** The side of a cell, in CSS pixels. */
  get side(): number {
    return this.#side;
  }

  setShape(levelRows: number, cols: number, headroom: number): void {
    const rows = levelRows + headroom;
    if (rows === this.#rows && cols === this.#cols && headroom === this.#headroom) return;
    [this.#rows, this.#cols, this.#headroom] = [rows, cols, headroom];
    this.#frame.style.setProperty("--shape", `${cols} / ${rows}`);
    this.#layOut();
  }

  fit(): void {
    this.#zoom = 1;
    this.#layOut();
  }

  /** What lies under `point` stays there. By default that is the middle of the canvas. */
  zoomBy(factor: number, point: Point = this.#middle()): void {
    const [row, col] = this.#placeAt(point);
    this.#zoom *= factor;
    this.#layOut();
    const [rowNow, colNow] = this.#placeAt(point);
    this.panBy((col - colNow) * this.#side, (row - rowNow) * this.#side);
  }

  panBy(right: number, down: number): void {
    this.#scroller.scrollBy(right, down);
  }

  /** Pans no further than it takes to show the cell. */
  reveal([row, col]: CellLike): void {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.#scroller;
    const beyond = (from: number, room: number) =>
      Math.min(from, 0) + Math.max(from + this.#side - room, 0);
    this.panBy(
      beyond(col * this.#side - scrollLeft, clientWidth),
      beyond((row + this.#headroom) * this.#side - scrollTop, clientHeight),
    );
  }

  /** The cell under a pointer, which may lie outside the level. */
  cellAt(point: Point): CellLike {
    const [row, col] = this.#placeAt(point);
    return [Math.floor(row), Math.floor(col)];
  }

  /** Sizes and clears a canvas, and has it draw in cells. Gives the cells that show on it. */
  prepare(canvas: HTMLCanvasElement): Area {
    const [pixels, scale] = [this.#pixels, this.#pixels / this.#side];
    const { width, height } = this.canvas.getBoundingClientRect();
    const x = Math.round(this.#scroller.scrollLeft * scale);
    const y = Math.round(this.#scroller.scrollTop * scale) - this.#headroom * pixels;
    canvas.width = Math.max(Math.round(width * scale), 1);
    canvas.height = Math.max(Math.round(height * scale), 1);
    canvas.getContext("2d")!.setTransform(pixels, 0, 0, pixels, -x, -y);
    return {
      top: Math.max(Math.floor(y / pixels), 0),
      left: Math.max(Math.floor(x / pixels), 0),
      bottom: Math.min(Math.ceil((y + canvas.height) / pixels), this.#rows - this.#headroom),
      right: Math.min(Math.ceil((x + canvas.width) / pixels), this.#cols),
    };
  }

  #middle(): Point {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  }

  /** In rows and columns, with their fractions. */
  #placeAt({ clientX, clientY }: Point): [number, number] {
    const { top, left } = this.#extent.getBoundingClientRect();
    return [(clientY - top) / this.#side - this.#headroom, (clientX - left) / this.#side];
  }

  #layOut(): void {
    const { clientWidth, clientHeight } = this.#frame;
    const fit = Math.min(clientWidth / this.#cols, clientHeight / this.#rows, LARGEST_CELL) || 1;
    this.#zoom = Math.min(Math.max(this.#zoom, 1), LARGEST_CELL / fit);
    const wanted = fit * this.#zoom;
    // Whole pixels for each cell keep the edges sharp; small cells are scaled down to fit.
    const pixels = wanted * devicePixelRatio;
    this.#pixels = pixels >= 12 ? Math.floor(pixels + 1e-6) : Math.max(Math.ceil(pixels), 2);
    this.#side = Math.min(this.#pixels / devicePixelRatio, wanted);

    const [width, height] = [this.#cols * this.#side, this.#rows * this.#side];
    const [isWhole, isLargest] = [this.#zoom === 1, this.#zoom === LARGEST_CELL / fit];
    this.#scroller.style.overflow = isWhole ? "hidden" : "auto";
    this.#extent.style.width = `${width}px`;
    this.#extent.style.height = `${height}px`;
    this.canvas.style.width = `${Math.min(width, this.#scroller.clientWidth)}px`;
    this.canvas.style.height = `${Math.min(height, this.#scroller.clientHeight)}px`;
    button("zoom-in").disabled = isLargest;
    button("zoom-out").disabled = button("zoom-fit").disabled = isWhole;
    this.onChange();
  }
}
