// A level's floors: the space between them, their names, and a cell's place on one.
import type { CellLike, Floor } from "leewave";

import { heightOf, isWithin, stacksOf, widthOf, type Drawing } from "../drawing.ts";
import type { Colours } from "./colours.ts";
import type { Pen } from "./pen.ts";
import type { Area } from "./view.ts";

/** In CSS pixels. */
const NAME_SIZE = 12;
const NAME_HEIGHT = 18;
const NAME_PADDING = 6;

/** The rows to keep free above the level, so that the names of the top floors hide nothing. */
export function headroomOf(drawing: Drawing): number {
  if (drawing.floors.length === 0) return 0;
  return Math.ceil(Math.max(widthOf(drawing) / 16, heightOf(drawing) / 12));
}

/** "cellar (x 3, y 2)", as the floor's editor shows the cell; nothing off the floors. */
export function placeOf({ floors }: Drawing, cell: CellLike): string | undefined {
  const floor = floors.find((each) => isWithin(each, cell));
  if (!floor) return undefined;
  const { name, at, origin = [0, 0] } = floor;
  return `${name} (x ${cell[1] - at[1] + origin[1]}, y ${cell[0] - at[0] + origin[0]})`;
}

/** Takes away the walls that belong to no floor, which only keep floors apart. */
export function clearBetweenFloors(pen: Pen, drawing: Drawing, area: Area): void {
  if (drawing.floors.length === 0) return;
  const [stacks, width] = [stacksOf(drawing), widthOf(drawing)];
  for (let row = area.top; row < area.bottom; row++) {
    const isGap = stacks.slice(row * width, (row + 1) * width).map(([top]) => top === "wall");
    for (const floor of drawing.floors.filter((each) => isWithin(each, [row, each.at[1]]))) {
      isGap.fill(false, floor.at[1], floor.at[1] + floor.size[1]);
    }
    for (let col = area.left; col < area.right; col++)
      if (isGap[col]) pen.clearRect(col, row, 1, 1);
  }
}

/** Each name stands above its floor. `side` is that of a cell, in CSS pixels. */
export function drawFloorNames(pen: Pen, floors: readonly Floor[], side: number, colours: Colours) {
  for (const { name, at, size } of floors) {
    const room = size[1] * side - 2 * NAME_PADDING;
    if (room < 2 * NAME_SIZE) continue;
    pen.save();
    pen.translate(at[1], at[0]);
    pen.scale(1 / side, 1 / side);
    pen.font = `600 ${NAME_SIZE}px system-ui, sans-serif`;
    const tab = new Path2D();
    const width = Math.min(pen.measureText(name).width, room) + 2 * NAME_PADDING;
    tab.roundRect(0, -NAME_HEIGHT, width, NAME_HEIGHT, [6, 6, 0, 0]);
    pen.fillStyle = colours.ink;
    pen.fill(tab);
    pen.fillRect(0, -1, size[1] * side, 1);
    pen.clip(tab);
    pen.fillStyle = colours.floor;
    pen.fillText(name, NAME_PADDING, -5);
    pen.restore();
  }
}
