import * as validate from "./arguments.js";
import type { Argument, CallOptions } from "./call.js";
import { Engine } from "./engine.js";
import { LeewaveError } from "./errors.js";
import type { GridOptions } from "./grid-types.js";
import { costsOf, maskOf, shapeOf } from "./matrix.js";

const GRID_OPTIONS = [
  "passable",
  "walls",
  "cost",
  "shape",
  "oneWay",
  "portals",
  "links",
  "thinWalls",
  ...validate.MOVEMENT,
];

/** The call that makes a grid inside an engine. */
export class GridRecipe {
  constructor(
    readonly name: string,
    readonly args: Argument[],
    readonly engine = Engine.current,
    readonly callbacks?: CallOptions,
  ) {}
}

export function recipeFor(options: GridOptions): GridRecipe {
  if (validate.isList(options)) {
    throw new LeewaveError("name the array, as in new Grid({ passable }) or new Grid({ walls })");
  }
  validate.allowOnly(options, GRID_OPTIONS);
  const { passable, walls, cost } = options;
  if (passable && walls) throw new LeewaveError("give passable or walls, but not both");
  const mask = passable ?? walls;
  const name = passable ? "passable" : walls ? "walls" : "cost";
  const first = mask ?? cost;
  if (!first) throw new LeewaveError("a grid needs one of passable, walls and cost");
  const shape = shapeOf(first, name, options.shape);
  const common = [...shape, ...validate.movement(options)];
  const costs = cost && costsOf(cost, shape);
  return mask
    ? new GridRecipe("gridFromMask", [...common, !passable, maskOf(mask, name, shape), costs])
    : new GridRecipe("gridFromCosts", [...common, costs]);
}
