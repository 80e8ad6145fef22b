import type { Arrow, CellLike, Step } from "leewave";

import {
  cellsWhere,
  heightOf,
  stacksOf,
  thinWallsOf,
  tileAt,
  tilesBeneath,
  widthOf,
  type Drawing,
} from "../drawing.ts";
import type { Wave } from "../engine/messages.ts";
import { keyNameOf } from "../meanings.ts";
import { colourOfAgent, readColours } from "./colours.ts";
import * as tiles from "./tiles.ts";
import { drawTrail, retraces, walksOf } from "./trails.ts";
import { View, type Area } from "./view.ts";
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

const CROSS = new Path2D("M-.16 -.16 L.16 .16 M.16 -.16 L-.16 .16");

function isIn({ top, left, bottom, right }: Area, [row, col]: CellLike): boolean {
  return row >= top && row < bottom && col >= left && col < right;
}

/** The canvas that shows the level, or the part of it that is in view. */
export class Board {
  readonly view: View;
  readonly #pen: tiles.Pen;
  /** The ground in view, which a playback would otherwise draw for every frame. */
  readonly #ground = document.createElement("canvas");
  #colours = readColours();
  #area: Area = { top: 0, left: 0, bottom: 0, right: 0 };
  /** The cells with more than ground, and those with thin walls. */
  #items: CellLike[] = [];
  #thinWalls: [CellLike, readonly Arrow[]][] = [];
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
    this.view = new View(canvas, this.refresh.bind(this));
  }

  setDrawing(drawing: Drawing): void {
    this.#drawing = drawing;
    this.#items = cellsWhere(drawing, (tile) => !tiles.isGround(tile));
    this.#thinWalls = thinWallsOf(drawing);
    this.view.setShape(heightOf(drawing), widthOf(drawing));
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
    this.view.prepare(this.canvas);
    this.#area = this.view.prepare(this.#ground);
    const [pen, drawing] = [this.#ground.getContext("2d")!, this.#drawing];
    const ground = stacksOf(drawing).map((stack) => stack.at(-1) ?? "floor");
    tiles.drawGround(pen, ground, widthOf(drawing), this.#area, this.#colours);
  }

  #draw(): void {
    const [pen, scene] = [this.#pen, this.#scene];
    const [height, width] = [heightOf(this.#drawing), widthOf(this.#drawing)];
    pen.save();
    pen.resetTransform();
    pen.drawImage(this.#ground, 0, 0);
    pen.restore();
    if (scene?.wave) drawWave(pen, scene.wave.wave, scene.wave.distance, height, width);
    const walks = scene ? walksOf(scene.starts, scene.steps, scene.time) : [];
    if (scene) this.#drawTrails(scene, walks);
    this.#drawItems(scene?.atRest ? [] : walks);
    const thinWalls = this.#thinWalls.filter(([cell]) => isIn(this.#area, cell));
    tiles.drawThinWalls(pen, thinWalls, this.#colours);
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
    let agent = -1;
    for (const cell of this.#items) {
      const tile = tileAt(this.#drawing, cell);
      if (tile === "start") agent++;
      if (!isIn(this.#area, cell)) continue;
      tiles.inCell(pen, cell, () => {
        const canFade = tile === "start" || keyNameOf(tile) !== undefined;
        if (canFade && visited.has(cell.join())) pen.globalAlpha = 0.22;
        if (tile === "start") tiles.drawAgent(pen, colourOfAgent(agent, this.#colours));
        else tiles.drawItem(pen, tile, this.#colours);
      });
      for (const beneath of tilesBeneath(this.#drawing, cell)) {
        tiles.inCell(pen, cell, () => {
          tiles.drawAside(pen, beneath, this.#colours);
        });
      }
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
