import type { Arrow, CellLike, Change, Step } from "leewave";

import {
  cellsWhere,
  heightOf,
  stackAt,
  stacksOf,
  thinWallsOf,
  widthOf,
  type Drawing,
} from "../drawing.ts";
import type { Wave } from "../engine/messages.ts";
import { kindOf } from "../meanings.ts";
import { colourOfAgent, readColours } from "./colours.ts";
import { clearBetweenFloors, drawFloorNames, headroomOf } from "./floors.ts";
import { drawGround, drawHole, drawLakeSign, drawThinWalls, lakesIn } from "./ground.ts";
import { momentAt, type Moment } from "./moment.ts";
import { disc, inCell, label, ring, square, stroke, WHITE, type Pen } from "./pen.ts";
import { drawAgent, drawBlock, drawItems, isItem } from "./tiles.ts";
import { drawTrail, retraces, walksOf } from "./trails.ts";
import { View, type Area } from "./view.ts";
import { drawWave } from "./wave.ts";
import { drawWires, wiresOf, type Wire } from "./wires.ts";

/** What lies over the level at one moment of a playback. */
export interface Scene {
  starts: readonly CellLike[];
  steps: readonly Step[];
  /** What they do to the level, in which these flags begin on. */
  changes: readonly Change[];
  flagsOn: readonly string[];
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
  readonly #pen: Pen;
  /** The ground in view, which a playback would otherwise draw for every frame. */
  readonly #ground = document.createElement("canvas");
  #colours = readColours();
  #area: Area = { top: 0, left: 0, bottom: 0, right: 0 };
  /** The cells with more than ground, and those with thin walls. */
  #items: CellLike[] = [];
  #thinWalls: [CellLike, readonly Arrow[]][] = [];
  #blocks: CellLike[] = [];
  #lakes: [CellLike, string][] = [];
  #wires: Wire[] = [];
  #scene: Scene | undefined;
  #cursor: CellLike | undefined;
  #anchor: CellLike | undefined;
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
    this.#items = cellsWhere(drawing, isItem);
    this.#blocks = cellsWhere(drawing, (tile) => tile === "block");
    this.#lakes = lakesIn(stacksOf(drawing), widthOf(drawing));
    this.#wires = wiresOf(drawing);
    this.#anchor = undefined;
    this.#thinWalls = thinWallsOf(drawing);
    this.view.setShape(heightOf(drawing), widthOf(drawing), headroomOf(drawing));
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

  /** The cell of a link that waits for its target. Any edit drops it. */
  get anchor(): CellLike | undefined {
    return this.#anchor;
  }

  set anchor(cell: CellLike | undefined) {
    this.#anchor = cell;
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
    drawGround(pen, stacksOf(drawing), widthOf(drawing), this.#area, this.#colours);
    clearBetweenFloors(pen, drawing, this.#area);
    for (const lake of this.#lakes) if (isIn(this.#area, lake[0])) drawLakeSign(pen, lake);
  }

  #draw(): void {
    const [pen, scene, drawing, colours] = [this.#pen, this.#scene, this.#drawing, this.#colours];
    pen.save();
    pen.resetTransform();
    pen.globalCompositeOperation = "copy";
    pen.drawImage(this.#ground, 0, 0);
    pen.restore();
    const beginning = { drawing, blocks: this.#blocks, flagsOn: scene?.flagsOn ?? [] };
    const moment = momentAt(
      beginning,
      scene?.changes ?? [],
      !scene || scene.atRest ? 0 : scene.time,
    );
    for (const [cell, size] of moment.holes)
      inCell(pen, cell, () => {
        drawHole(pen, size, colours);
      });
    if (scene?.wave)
      drawWave(pen, scene.wave.wave, scene.wave.distance, heightOf(drawing), widthOf(drawing));
    drawFloorNames(pen, drawing.floors, this.view.side, colours);
    drawWires(pen, this.#wires, this.#cursor, colours);
    const walks = scene ? walksOf(scene.starts, scene.steps, scene.time) : [];
    if (scene) this.#drawTrails(scene, walks);
    this.#drawItems(scene?.atRest ? [] : walks, moment);
    const thinWalls = this.#thinWalls.filter(([cell]) => isIn(this.#area, cell));
    drawThinWalls(pen, thinWalls, colours);
    if (scene) this.#drawMarks(scene, walks);
    for (const cell of [this.#cursor, this.#anchor]) {
      if (cell)
        inCell(pen, cell, () => {
          stroke(pen, square(0.92), 0.08, colours.route);
        });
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
  #drawItems(walks: CellLike[][], moment: Moment): void {
    const [pen, colours] = [this.#pen, this.#colours];
    const visited = new Set(walks.flat().map((cell) => cell.join()));
    const flags = (name: string) => moment.flags.get(name) ?? 0;
    let agent = -1;
    for (const cell of this.#items) {
      const stack = stackAt(this.#drawing, cell);
      if (stack[0] === "start") agent++;
      if (!isIn(this.#area, cell)) continue;
      const canFade = ["start", "key", "lock"].includes(kindOf(stack[0]!));
      const opacity = canFade && visited.has(cell.join()) ? 0.22 : 1;
      inCell(pen, cell, () => {
        drawItems(pen, stack, {
          colours,
          flags,
          opacity,
          agent: colourOfAgent(Math.max(agent, 0), colours),
        });
      });
    }
    for (const cell of moment.blocks) {
      if (isIn(this.#area, cell))
        inCell(pen, cell, () => {
          drawBlock(pen, colours);
        });
    }
  }

  #drawMarks(scene: Scene, walks: CellLike[][]): void {
    const [pen, { danger, floor, ink }] = [this.#pen, this.#colours];
    for (const cell of scene.unreachable) {
      inCell(pen, cell, () => {
        pen.setLineDash([0.12, 0.16]);
        ring(pen, 0.64, 0.07, danger);
      });
    }
    scene.stops.forEach((cell, index) => {
      inCell(pen, cell, () => {
        disc(pen, 0.36, -0.34, 0.21, ink);
        label(pen, String(index + 1), 0.36, -0.34, index < 9 ? 0.28 : 0.23, floor);
      });
    });
    if (!scene.atRest) {
      walks.forEach((walk, agent) => {
        inCell(pen, walk.at(-1)!, () => {
          drawAgent(pen, this.#colourOf(scene, agent));
        });
      });
    }
    if (scene.lostAt) {
      inCell(pen, scene.lostAt, () => {
        ring(pen, 0.64, 0.09, danger);
        pen.translate(0.46, -0.46);
        disc(pen, 0, 0, 0.27, danger);
        pen.scale(0.65, 0.65);
        stroke(pen, CROSS, 0.11, WHITE);
      });
    }
  }
}
