import type { CellLike, Meaning, Step } from "leewave";

import { heightOf, keyNameOf, tilesOf, widthOf, type Drawing } from "../drawing.ts";
import type { Wave } from "../engine/messages.ts";
import { colourOfAgent, readColours } from "./colours.ts";
import * as tiles from "./tiles.ts";
import { drawTrail, retraces, walksOf } from "./trails.ts";
import { drawWave } from "./wave.ts";

/** What lies over the level at one moment of a playback. */
export interface Scene {
  starts: readonly CellLike[];
  steps: readonly Step[];
  /** How many of the steps have been taken. */
  time: number;
  /** True for a finished route, which leaves keys, doors and agents where they began. */
  atRest: boolean;
  isLosing: boolean;
  /** Cells in the order that they are visited, to be numbered. */
  stops: readonly CellLike[];
  wave?: { wave: Wave; distance: number } | undefined;
  lostAt?: CellLike | undefined;
  unreachable: readonly CellLike[];
}

const LARGEST_CELL = 64;
const CROSS = new Path2D("M-.16 -.16 L.16 .16 M.16 -.16 L-.16 .16");

/** The canvas that shows the level, as large as its parent allows. */
export class Board {
  readonly #pen: tiles.Pen;
  readonly #ground = document.createElement("canvas");
  #colours = readColours();
  #items: [CellLike, Meaning][] = [];
  #scene: Scene | undefined;
  #cursor: CellLike | undefined;
  #drawing: Drawing;
  #isGroundStale = true;
  #frame = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    drawing: Drawing,
  ) {
    this.#pen = canvas.getContext("2d")!;
    this.#drawing = drawing;
    new ResizeObserver(() => {
      this.refresh();
    }).observe(canvas.parentElement!);
  }

  setDrawing(drawing: Drawing): void {
    this.#drawing = drawing;
    this.refresh();
  }

  setScene(scene: Scene | undefined): void {
    this.#scene = scene;
    this.#requestFrame();
  }

  setCursor(cursor: CellLike | undefined): void {
    this.#cursor = cursor;
    this.#requestFrame();
  }

  /** Draws everything again, as after a change of theme. */
  refresh(): void {
    this.#isGroundStale = true;
    this.#requestFrame();
  }

  /** The cell under a pointer, which may lie outside the level. */
  cellAt({ clientX, clientY }: MouseEvent): CellLike {
    const { top, left, width } = this.canvas.getBoundingClientRect();
    const side = width / widthOf(this.#drawing);
    return [Math.floor((clientY - top) / side), Math.floor((clientX - left) / side)];
  }

  #requestFrame(): void {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#isGroundStale) this.#prepareGround();
      this.#draw();
    });
  }

  #prepareGround(): void {
    this.#isGroundStale = false;
    this.#colours = readColours();
    const [height, width] = [heightOf(this.#drawing), widthOf(this.#drawing)];
    const frame = this.canvas.parentElement!;
    frame.style.setProperty("--shape", `${width} / ${height}`);
    const fit = Math.min(frame.clientWidth / width, frame.clientHeight / height, LARGEST_CELL);
    // Whole pixels for each cell keep the edges sharp; small cells are scaled down to fit.
    const pixels = fit * devicePixelRatio;
    const side = pixels >= 12 ? Math.floor(pixels) : Math.max(Math.ceil(pixels), 2);
    const shown = Math.min(side / devicePixelRatio, fit);
    this.canvas.style.width = `${width * shown}px`;
    this.canvas.style.height = `${height * shown}px`;
    for (const canvas of [this.canvas, this.#ground]) {
      canvas.width = width * side;
      canvas.height = height * side;
      canvas.getContext("2d")!.scale(side, side);
    }
    const all = tilesOf(this.#drawing);
    tiles.drawGround(this.#ground.getContext("2d")!, all, width, this.#colours);
    this.#items = [];
    all.forEach((tile, index) => {
      if (!tiles.isGround(tile))
        this.#items.push([[Math.floor(index / width), index % width], tile]);
    });
  }

  #draw(): void {
    const [pen, scene] = [this.#pen, this.#scene];
    const [height, width] = [heightOf(this.#drawing), widthOf(this.#drawing)];
    pen.drawImage(this.#ground, 0, 0, width, height);
    if (scene?.wave) drawWave(pen, scene.wave.wave, scene.wave.distance, height, width);
    const walks = scene ? walksOf(scene.starts, scene.steps, scene.time) : [];
    if (scene) this.#drawTrails(scene, walks);
    this.#drawItems(scene?.atRest ? [] : walks);
    if (scene) this.#drawMarks(scene, walks);
    if (this.#cursor) {
      const outline = new Path2D();
      outline.roundRect(this.#cursor[1] + 0.04, this.#cursor[0] + 0.04, 0.92, 0.92, 0.12);
      tiles.stroke(pen, outline, 0.08, this.#colours.route);
    }
  }

  #colourOf(scene: Scene, agent: number): string {
    return scene.isLosing ? this.#colours.danger : colourOfAgent(agent, this.#colours);
  }

  #drawTrails(scene: Scene, walks: CellLike[][]): void {
    walksOf(scene.starts, scene.steps, scene.steps.length).forEach((whole, agent) => {
      const [colour, lanes] = [this.#colourOf(scene, agent), retraces(whole)];
      if (!scene.wave && !scene.atRest) {
        this.#pen.globalAlpha = 0.18;
        drawTrail(this.#pen, whole, colour, lanes);
        this.#pen.globalAlpha = 1;
      }
      drawTrail(this.#pen, walks[agent]!, colour, lanes);
    });
  }

  /** Starts, keys and doors fade once the walks have been there. */
  #drawItems(walks: CellLike[][]): void {
    const pen = this.#pen;
    const visited = new Set(walks.flat().map((cell) => cell.join()));
    let agent = 0;
    for (const [cell, meaning] of this.#items) {
      tiles.inCell(pen, cell, () => {
        const canFade = meaning === "start" || keyNameOf(meaning) !== undefined;
        if (canFade && visited.has(cell.join())) pen.globalAlpha = 0.22;
        if (meaning === "start") tiles.drawAgent(pen, colourOfAgent(agent++, this.#colours));
        else tiles.drawItem(pen, meaning, this.#colours);
      });
    }
  }

  #drawMarks(scene: Scene, walks: CellLike[][]): void {
    const [pen, { danger, floor, ink }] = [this.#pen, this.#colours];
    for (const cell of scene.unreachable) {
      tiles.inCell(pen, cell, () => {
        pen.setLineDash([0.12, 0.16]);
        tiles.ring(pen, 0.64, 0.07, danger);
      });
    }
    scene.stops.forEach((cell, index) => {
      tiles.inCell(pen, cell, () => {
        tiles.disc(pen, 0.36, -0.34, 0.21, ink);
        tiles.label(pen, String(index + 1), 0.36, -0.34, index < 9 ? 0.28 : 0.23, floor);
      });
    });
    if (!scene.atRest) {
      walks.forEach((walk, agent) => {
        tiles.inCell(pen, walk.at(-1)!, () => {
          tiles.drawAgent(pen, this.#colourOf(scene, agent));
        });
      });
    }
    if (scene.lostAt) {
      tiles.inCell(pen, scene.lostAt, () => {
        tiles.ring(pen, 0.64, 0.09, danger);
        pen.translate(0.46, -0.46);
        tiles.disc(pen, 0, 0, 0.27, danger);
        pen.scale(0.65, 0.65);
        tiles.stroke(pen, CROSS, 0.11, "#ffffff");
      });
    }
  }
}
