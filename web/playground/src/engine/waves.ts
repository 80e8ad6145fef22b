// The waves that the page plays: one from each stop of the route, as far as the next.
import {
  LeewaveError,
  stageMap,
  type Cell,
  type CellLike,
  type Change,
  type Grid,
  type Level,
  type Route,
} from "leewave";

import { cellsWhere, stackAt, type Drawing } from "../drawing.ts";
import { fieldsOf } from "../meanings.ts";
import type { Wave } from "./messages.ts";
import { drawingOf } from "./to-drawing.ts";

/** Past this many cells in all, a single wave from the start stands in for the others. */
const MOST_CELLS = 1 << 22;

function waveFrom(grid: Grid, sources: readonly Cell[], limit: number, stepsBefore = 0): Wave {
  const { cells, distances } = grid.range(sources, limit);
  return {
    cells: Int32Array.from(cells, ([row, col]) => row * grid.shape[1] + col),
    distances: Float32Array.from(distances),
    length: distances.reduce((a, b) => Math.max(a, b), 0),
    stepsBefore,
  };
}

/** None where a grid cannot hold the level, as with ice, conveyors and pits. */
function gridOf(level: Level): Grid | undefined {
  try {
    return level.grid();
  } catch (error) {
    if (error instanceof LeewaveError) return undefined;
    throw error;
  }
}

/** One wave over all the stages of the check. */
function wholeWave(level: Level, grid: Grid): Wave {
  const [width, closed] = [level.shape[1], [] as Cell[]];
  const { labels } = grid.regions();
  stageMap(level).forEach((stage, index) => {
    if (stage >= 0 && labels[index] === 0) closed.push([Math.floor(index / width), index % width]);
  });
  grid.setOpen(closed);
  return waveFrom(grid, level.starts, Infinity);
}

/** For a closed cell, those that open with it: the rest of its door, or all terrain like it. */
function groupsOf(level: Level): (cell: Cell) => readonly CellLike[] {
  const doors = new Map(
    level.doors.flatMap(({ cells }) => cells.map((cell) => [cell.join(), cells] as const)),
  );
  let drawing: Drawing | undefined;
  return (cell) => {
    const door = doors.get(cell.join());
    if (door) return door;
    drawing ??= drawingOf(level);
    const [needs] = stackAt(drawing, cell).flatMap((tile) => fieldsOf(tile).needs ?? []);
    return needs ? cellsWhere(drawing, (tile) => fieldsOf(tile).needs === needs) : [cell];
  };
}

/** A stop is where the route picks up a key, moves a gate, or goes on with another agent. */
export function wavesOf(
  level: Level,
  route: Route | undefined,
  changes: readonly Change[],
): Wave[] {
  const grid = gridOf(level);
  if (!grid) return [];
  const gates = changes.filter(({ event }) => event === "gate_opens" || event === "gate_shuts");
  const stops = new Set([...(route?.pickups ?? []), ...gates].map(({ step }) => step));
  if (!route?.steps.length || stops.size * level.shape[0] * level.shape[1] > MOST_CELLS) {
    return [wholeWave(level, grid)];
  }

  const groupOf = groupsOf(level);
  const positions = [...level.starts];
  const waves: Wave[] = [];
  let [first, applied] = [0, 0];
  route.steps.forEach(([agent, ...cell], index) => {
    if (!grid.isOpen(cell)) grid.setOpen(groupOf(cell));
    if (!stops.has(index) && route.steps[index + 1]?.[0] === agent) return;
    const from = positions[agent]!;
    grid.setOpen(from);
    waves.push(waveFrom(grid, [from], grid.distance(from, cell) + 1e-4, first));
    positions[agent] = cell;
    first = index + 1;
    for (let change; (change = changes[applied]) && change.step < first; applied++) {
      grid.setOpen(change.to, change.event === "gate_opens");
    }
  });
  return waves;
}
