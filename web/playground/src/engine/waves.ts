// The waves that the page plays: one from each stop of the route, as far as the next.
import type { Cell, Grid, Level, Report, Route } from "leewave";

import type { Wave } from "./messages.ts";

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

/** Without a route, one wave shows all that the check could reach. */
export function wavesOf(level: Level, route: Route | undefined, report: Report): Wave[] {
  const grid = level.grid();
  const doors = new Map(
    level.doors.flatMap(({ cells }) => cells.map((cell) => [cell.join(), cells] as const)),
  );
  const open = (cell: Cell) => {
    grid.setOpen(doors.get(cell.join()) ?? []);
  };

  const cellCount = level.shape[0] * level.shape[1];
  if (!route?.steps.length || route.pickups.length * cellCount > MOST_CELLS) {
    report.stages.flatMap((stage) => stage.doors).forEach(open);
    return [waveFrom(grid, level.starts, Infinity)];
  }

  const pickups = new Set(route.pickups.map(({ step }) => step));
  const positions = [...level.starts];
  const waves: Wave[] = [];
  let first = 0;
  route.steps.forEach(([agent, ...cell], index) => {
    open(cell);
    if (!pickups.has(index) && route.steps[index + 1]?.[0] === agent) return;
    const from = positions[agent]!;
    waves.push(waveFrom(grid, [from], grid.distance(from, cell) + 1e-4, first));
    positions[agent] = cell;
    first = index + 1;
  });
  return waves;
}
