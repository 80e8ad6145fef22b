// Times paths with four moves beside the npm packages `pathfinding` and `easystarjs`.
import EasyStar from "easystarjs";
import { Grid } from "leewave";
import PF from "pathfinding";

import { each, followPlan } from "./contest.js";

const stepsIn = (cells) => Math.max(cells.length - 1, 0);

/** A search spoils its grid, so users must make one for each. That is left out of the time. */
function pathfinding(walls, { starts, goals }) {
  const finder = new PF.AStarFinder();
  return (count, answers) => {
    let leftOut = 0;
    for (let i = 0; i < count; i++) {
      const began = performance.now();
      const grid = new PF.Grid(walls);
      leftOut += (performance.now() - began) / 1000;
      const cells = finder.findPath(starts[i][1], starts[i][0], goals[i][1], goals[i][0], grid);
      answers?.push(stepsIn(cells));
    }
    return leftOut;
  };
}

function easystar(walls, { starts, goals }) {
  const finder = new EasyStar.js();
  finder.setGrid(walls);
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  return each((i) => {
    let found;
    finder.findPath(starts[i][1], starts[i][0], goals[i][1], goals[i][0], (path) => (found = path));
    finder.calculate();
    return found;
  }, stepsIn);
}

followPlan((map) => {
  const [rows, cols] = map.shape;
  const walls = Array.from({ length: rows }, (_, row) =>
    Array.from(map.open.subarray(row * cols, (row + 1) * cols), (open) => 1 - open),
  );
  const grid = new Grid({ walls });
  return {
    path4: {
      queries: map.starts.length,
      ours: each((i) => grid.path(map.starts[i], map.goals[i]).cells, stepsIn),
      rivals: { pathfinding: pathfinding(walls, map), easystarjs: easystar(walls, map) },
    },
  };
});
