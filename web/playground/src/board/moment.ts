// Gates, blocks and fragile floor at one moment of a playback, from the changes that replay lists.
import type { CellLike, Change } from "leewave";

import { contains, stackAt, type Drawing } from "../drawing.ts";
import { fieldsOf } from "../meanings.ts";

export interface Moment {
  /** How far each flag is on, as its gates show. One that is not listed is off. */
  flags: Map<string, number>;
  /** One that is being pushed lies between two cells. */
  blocks: CellLike[];
  /** Each with its size, which grows from 0 to 1 during the step after the one that enters it. */
  holes: [CellLike, number][];
}

export interface Beginning {
  drawing: Drawing;
  blocks: readonly CellLike[];
  flagsOn: readonly string[];
}

/** After `time` steps. The changes may be those of an earlier drawing, until its answer is in. */
export function momentAt(
  { drawing, blocks, flagsOn }: Beginning,
  changes: readonly Change[],
  time: number,
): Moment {
  const flags = new Map(flagsOn.map((name) => [name, 1]));
  const places = new Map(blocks.map((cell) => [cell.join(), cell]));
  const holes: Moment["holes"] = [];
  for (const { step, event, cell, to } of changes) {
    if (step >= time) break;
    const share = Math.min(time - step, 1);
    if (event === "floor_breaks") {
      holes.push([cell, Math.min(time - step - share, 1)]);
    } else if (event === "block_moves") {
      const between = (axis: 0 | 1) => cell[axis] + share * (to[axis] - cell[axis]);
      if (places.delete(cell.join())) places.set(to.join(), [between(0), between(1)]);
    } else if (contains(drawing, cell)) {
      const { gate, open_when } =
        stackAt(drawing, cell)
          .map(fieldsOf)
          .find((tile) => tile.gate) ?? {};
      const turnsOn = (event === "gate_opens") === (open_when !== "off");
      if (gate) flags.set(gate, turnsOn ? share : 1 - share);
    }
  }
  return { flags, blocks: [...places.values()], holes };
}
