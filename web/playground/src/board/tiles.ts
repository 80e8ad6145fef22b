// The picture of each thing that stands on the ground, about its cell's centre.
import { fieldsOf, isGround, type Tile } from "../meanings.ts";
import { colourOfFlag, colourOfName, colourOfPortal, type Colours } from "./colours.ts";
import {
  disc,
  face,
  fill,
  initialOf,
  label,
  ring,
  square,
  stroke,
  WHITE,
  type Pen,
} from "./pen.ts";

const KEY_SHAFT = new Path2D("M.04 .04 L.35 .35 M.32 .32 L.22 .42 M.2 .2 L.12 .28");
const SHACKLE = new Path2D("M-.17 -.05 V-.17 A.17 .17 0 0 1 .17 -.17 V-.05");
const CHEVRONS = new Path2D("M-.24 -.2 L-.04 0 L-.24 .2 M.04 -.2 L.24 0 L.04 .2");
const FLAG = new Path2D("M-.16 .26 V-.25 L.23 -.1 L-.16 .05 Z");
const LOCK_BODY = new Path2D();
LOCK_BODY.roundRect(-0.29, -0.09, 0.58, 0.46, 0.12);
const STAIRS = new Path2D("M-.28 .27 V.09 H-.09 V-.09 H.1 V-.27 H.28 V.27 Z");
const FALL = new Path2D("M0 -.16 V.16 M-.14 .03 L0 .17 L.14 .03");
const LEVER = new Path2D("M0 0 V-.46");
const LEVER_BASE = new Path2D();
LEVER_BASE.roundRect(-0.34, 0.04, 0.68, 0.38, 0.12);
const BARS = new Path2D("M-.27 -.42 V.42 M-.09 -.42 V.42 M.09 -.42 V.42 M.27 -.42 V.42");
const BRACES = new Path2D("M-.24 -.24 H.24 V.24 H-.24 Z L.24 .24 M.24 -.24 L-.24 .24");

/** How far a flag is on, from 0 to 1. It lies between the two while its gates move. */
export type FlagLevels = (name: string) => number;

function drawKey(pen: Pen, name: string): void {
  stroke(pen, KEY_SHAFT, 0.11, colourOfName(name));
  disc(pen, -0.12, -0.12, 0.29, colourOfName(name));
  label(pen, initialOf(name), -0.12, -0.12, 0.4, WHITE);
}

export function drawLock(pen: Pen, name: string, count: number): void {
  fill(pen, square(0.94), colourOfName(name));
  stroke(pen, SHACKLE, 0.08, WHITE);
  fill(pen, LOCK_BODY, WHITE);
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

function drawPortal(pen: Pen, name: string, colours: Colours): void {
  const colour = colourOfPortal(name);
  disc(pen, 0, 0, 0.4, colours.floor);
  ring(pen, 0.39, 0.09, colour);
  ring(pen, 0.27, 0.03, colour);
  label(pen, initialOf(name), 0, 0, 0.34, colour);
}

function drawLink(pen: Pen, isForced: boolean, colours: Colours): void {
  if (isForced) {
    disc(pen, 0, 0, 0.42, colours.hole);
    ring(pen, 0.42, 0.05, colours.crack);
    stroke(pen, FALL, 0.08, WHITE);
  } else {
    fill(pen, square(0.84), colours.floor);
    stroke(pen, square(0.84), 0.05, colours.ink);
    fill(pen, STAIRS, colours.ink);
  }
}

function drawSwitch(pen: Pen, name: string, on: number, colours: Colours): void {
  pen.save();
  pen.translate(0, 0.14);
  pen.rotate(1.2 * on - 0.6);
  stroke(pen, LEVER, 0.09, colours.ink);
  disc(pen, 0, -0.46, 0.13, colourOfFlag(name));
  pen.restore();
  fill(pen, LEVER_BASE, colourOfFlag(name));
  label(pen, initialOf(name), 0, 0.22, 0.34, WHITE);
}

/** Its bars rise as it opens, and its frame stays. */
function drawGate(pen: Pen, name: string, open: number): void {
  const [colour, frame] = [colourOfFlag(name), square(0.88)];
  pen.save();
  pen.clip(frame);
  pen.translate(0, -0.76 * open);
  fill(pen, square(1), colour);
  stroke(pen, BARS, 0.08, WHITE);
  pen.restore();
  stroke(pen, frame, 0.08, colour);
  pen.translate(0, -0.3 * open);
  disc(pen, 0, 0, 0.22, colour);
  label(pen, initialOf(name), 0, -0.02, 0.34, WHITE);
}

export function drawBlock(pen: Pen, colours: Colours): void {
  fill(pen, square(0.74), colours.block);
  stroke(pen, BRACES, 0.05, "#00000059");
}

function drawItem(pen: Pen, tile: Tile, colours: Colours, flags: FlagLevels): void {
  const { key, lock, count = 1, one_way, portal, link, forced = false, ...others } = fieldsOf(tile);
  if (key) drawKey(pen, key);
  if (lock) drawLock(pen, lock, count);
  if (portal) drawPortal(pen, portal, colours);
  if (link) drawLink(pen, forced, colours);
  if (others.switch) drawSwitch(pen, others.switch, flags(others.switch), colours);
  if (others.gate) {
    const on = flags(others.gate);
    drawGate(pen, others.gate, others.open_when === "off" ? 1 - on : on);
  }
  if (one_way) {
    face(pen, one_way);
    stroke(pen, CHEVRONS, 0.1, colours.ink);
  }
  if (tile === "exit") {
    fill(pen, square(0.86), colours.exit);
    stroke(pen, FLAG, 0.07, WHITE);
    fill(pen, FLAG, WHITE);
  }
}

/** Blocks move, and so are drawn by themselves. */
export const isItem = (tile: Tile) => !isGround(tile) && tile !== "block";

const CORNERS = [
  [-0.3, 0.3],
  [0.3, 0.3],
  [0.3, -0.3],
  [-0.3, -0.3],
] as const;

interface Look {
  colours: Colours;
  flags: FlagLevels;
  /** The colour of a start. */
  agent: string;
  /** Of the topmost item. */
  opacity?: number;
}

/** Draws the topmost item of a cell, and each other one small, in a corner. */
export function drawItems(pen: Pen, stack: readonly Tile[], look: Look): void {
  stack.filter(isItem).forEach((tile, index) => {
    const corner = CORNERS[index - 1];
    pen.save();
    if (corner) {
      pen.translate(corner[0], corner[1]);
      pen.scale(0.5, 0.5);
      disc(pen, 0, 0, 0.42, look.colours.floor);
    } else {
      pen.globalAlpha = look.opacity ?? 1;
    }
    if (tile === "start") drawAgent(pen, look.agent);
    else drawItem(pen, tile, look.colours, look.flags);
    pen.restore();
  });
}
