import * as validate from "./arguments.js";
import { elementOf, type Argument, type CallOptions, type Integers } from "./call.js";
import type { Engine } from "./engine.js";
import { LeewaveError } from "./errors.js";
import { FlowField } from "./flow.js";
import { indexFrom, type Index } from "./grid-index.js";
import { GridRecipe, recipeFor } from "./grid-recipe.js";
import type {
  Agent,
  BatchCallbacks,
  Distances,
  FieldOptions,
  GridOptions,
  IndexOptions,
  Output,
  Path,
  PathOptions,
  Range,
  Regions,
  SourceOptions,
  Tour,
  TourOptions,
} from "./grid-types.js";
import { names } from "./names.js";
import { outcomeOf, type OutcomeResults } from "./results.js";
import type { Arrow, Cell, CellLike, Cells, Movement, Shape } from "./types.js";

/** What an Int32Array of distances holds for a wall, or a cell that was not reached. */
export const UNREACHABLE = 2 ** 31 - 1;

const PATH_OPTIONS = ["closest", "fewestTurns", "form"];
const SOURCE_OPTIONS = ["startValues", "toSources"];
const FIELD_OPTIONS = [...SOURCE_OPTIONS, "limit"];
const PAIR_OPTIONS = ["out", "progress", "cancelled"];
const FILLING_OPTIONS = [...FIELD_OPTIONS, "out"];

function fieldArguments(sources: Cells, options: FieldOptions): Argument[] {
  const { startValues, limit = Infinity, toSources = false } = options;
  return [
    validate.cells(sources, "sources"),
    validate.optional(validate.numbers, startValues, "startValues"),
    validate.number(limit, "limit"),
    validate.flag(toSources, "toSources"),
  ];
}

/** Nothing if there is no callback. */
function callbacksOf({ progress, cancelled }: BatchCallbacks): CallOptions | undefined {
  validate.limits({ progress, cancelled });
  return (progress ?? cancelled) ? { onShare: progress, cancelled } : undefined;
}

/** @internal Calls the engine about a grid. */
export let callAbout: (grid: Grid, name: string, args: Argument[]) => unknown[];

/**
 * Walls, costs, one-way cells, portals and links, with the movement that is allowed among them.
 * Every array with a value for each cell is row-major: a cell's index is `row * cols + col`.
 */
export class Grid {
  /** `[rows, cols]`. */
  readonly shape: Shape;
  #engine: Engine | undefined;
  readonly #address: number;

  static {
    callAbout = (grid, name, args) => grid.#call(name, args);
  }

  constructor(options: GridOptions) {
    const { name, args, engine, callbacks } =
      options instanceof GridRecipe ? options : recipeFor(options);
    const [address, rows, cols] = engine.call<[number, number, number]>(name, args, callbacks);
    this.shape = Object.freeze([rows, cols] as const);
    this.#engine = engine;
    this.#address = address;
    engine.grids.register(this, address, this);
    if (options instanceof GridRecipe) return;
    for (const item of validate.items(options.oneWay, "oneWay", "[cell, arrow]")) {
      this.setOneWay(item[0], item[1]);
    }
    for (const item of validate.items(options.thinWalls, "thinWalls", "[cell, sides]")) {
      this.setThinWall(item[0], item[1]);
    }
    for (const cells of validate.items(options.portals, "portals", "lists of cells")) {
      if (typeof cells[0] === "number")
        validate.refuse("a portal", cells, "the cells that it joins");
      this.addPortal(cells);
    }
    for (const link of validate.items(options.links, "links", "[from, to, length]")) {
      this.addLink(link[0], link[1], link[2]);
    }
  }

  /** The shortest path to the goal, or to whichever of several is cheapest to reach. */
  path(start: CellLike, goal: Cells, options: PathOptions = {}): Path {
    const from = validate.cell(start, "start");
    validate.allowOnly(options, PATH_OPTIONS);
    const { closest = false, fewestTurns = false, form = "cells" } = options;
    const { pathForms, pathStatuses } = names();
    if (!pathForms.includes(form)) validate.refuse("form", form, `one of ${pathForms.join(", ")}`);
    const [status, cost, cells] = this.#alive().call<[number, number, Cell[]]>("path", [
      this.#address,
      from[0],
      from[1],
      validate.flag(closest, "closest"),
      validate.flag(fewestTurns, "fewestTurns"),
      pathForms.indexOf(form),
      validate.cells(goal, "goal"),
    ]);
    return { status: pathStatuses[status]!, cost: cells.length > 0 ? cost : null, cells };
  }

  /** The cost of the shortest path; Infinity if there is none, or an end is a wall. */
  distance(start: CellLike, goal: CellLike): number {
    return this.#between("distance", start, goal);
  }

  /** Is there any path? Asked again and again, it comes down to comparing two labels. */
  connected(start: CellLike, goal: CellLike): boolean {
    return this.#between("connected", start, goal) === 1;
  }

  /** The distance of every cell from the nearest source: integers if they all are whole. */
  field<Out extends Distances = Int32Array | Float64Array>(
    sources: Cells,
    options: FieldOptions & Output<Out> = {},
  ): Out {
    validate.allowOnly(options, FILLING_OPTIONS);
    return this.#distances("field", fieldArguments(sources, options), this.#size, options.out);
  }

  /** A field for each source, one after another. */
  fields<Out extends Distances = Int32Array | Float64Array>(
    sources: readonly CellLike[],
    options: FieldOptions & Output<Out> = {},
  ): Out {
    validate.allowOnly(options, FILLING_OPTIONS);
    const args = fieldArguments(sources, options);
    const count = (args[0] as Integers).length / 2;
    return this.#distances("fields", args, count * this.#size, options.out);
  }

  /** The cells within `limit` of a source. No other is touched: use it for a movement range. */
  range(sources: Cells, limit: number, options: SourceOptions = {}): Range {
    validate.allowOnly(options, SOURCE_OPTIONS);
    const args = fieldArguments(sources, {
      startValues: options.startValues,
      toSources: options.toSources,
      limit: validate.number(limit, "limit"),
    });
    const [cells, distances] = this.#call<[Cell[], Float64Array]>("range", args);
    return { cells, distances };
  }

  /** A field with the way from every cell to its nearest source. `toSources` is true by default. */
  flow(sources: Cells, options: FieldOptions = {}): FlowField {
    validate.allowOnly(options, FIELD_OPTIONS);
    const toSources = options.toSources ?? true;
    const args = fieldArguments(sources, { ...options, toSources });
    type Results = [Float64Array, Uint8Array, Int32Array, ...[Cell, Cell][]];
    const [distances, directions, nearest, ...portalSteps] = this.#call<Results>("flow", args);
    return new FlowField(this.shape, toSources, distances, directions, nearest, portalSteps);
  }

  /** The distance from `starts[i]` to `goals[i]`, for each i. */
  distances<Out extends Distances = Int32Array | Float64Array>(
    starts: readonly CellLike[],
    goals: readonly CellLike[],
    options: Output<Out> & BatchCallbacks = {},
  ): Out {
    validate.allowOnly(options, PAIR_OPTIONS);
    const [from, to] = [validate.cells(starts, "starts"), validate.cells(goals, "goals")];
    const callbacks = callbacksOf(options);
    return this.#distances(
      "distances",
      [from, to, !!callbacks],
      from.length / 2,
      options.out,
      callbacks,
    );
  }

  /** The distance from `starts[i]` to `goals[j]`, at index `i * goals.length + j`. */
  distanceMatrix<Out extends Distances = Int32Array | Float64Array>(
    starts: readonly CellLike[],
    goals: readonly CellLike[] = starts,
    options: Output<Out> & BatchCallbacks = {},
  ): Out {
    validate.allowOnly(options, PAIR_OPTIONS);
    const [from, to] = [validate.cells(starts, "starts"), validate.cells(goals, "goals")];
    const count = (from.length / 2) * (to.length / 2);
    const callbacks = callbacksOf(options);
    return this.#distances(
      "distanceMatrix",
      [from, to, !!callbacks],
      count,
      options.out,
      callbacks,
    );
  }

  /** A snapshot that gives distances without a search. Later edits do not reach it. */
  index(options: IndexOptions = {}): Index {
    validate.allowOnly(options, ["memoryLimit", "progress", "cancelled"]);
    const limit = validate.limits({ memoryLimit: options.memoryLimit })[1] ?? 2 ** 28;
    const callbacks = callbacksOf(options);
    const args = [this.#address, limit, !!callbacks];
    return indexFrom(new GridRecipe("buildIndex", args, this.#alive(), callbacks));
  }

  /** Which cells hang together, whichever way arrows point. */
  regions(): Regions {
    const [labels, count] = this.#call<[Int32Array, number]>("regions", []);
    return { labels, count };
  }

  /** The cheapest walk from `start` that visits every waypoint. */
  tour(start: CellLike, waypoints: readonly CellLike[], options: TourOptions = {}): Tour {
    validate.allowOnly(options, ["end", "progress", ...validate.LIMITS]);
    const end = validate.optional(validate.cell, options.end, "end");
    const args = [
      ...validate.cell(start, "start"),
      validate.cells(waypoints, "waypoints"),
      ...validate.limits(options),
      end && validate.cells(end, "end"),
    ];
    type Results = [Int32Array, Cell[], ...OutcomeResults];
    const [order, cells, ...outcome] = this.#call<Results>("tour", args, options);
    return { ...outcomeOf(outcome), order: Array.from(order), cells };
  }

  /** `moves`, `diagonal` and `corners`, as they are in force. */
  get movement(): { [Name in keyof Movement]-?: NonNullable<Movement[Name]> } {
    const [moves, diagonal, corners] = this.#call("movement", []);
    return { moves, diagonal, corners } as Grid["movement"];
  }

  /** A new array with 1 for each open cell and 0 for each wall. */
  get passable(): Uint8Array {
    return this.#call<[Uint8Array]>("passable", [])[0];
  }

  isOpen(cell: CellLike): boolean {
    return this.#at("isOpen", cell) === 1;
  }

  /** What a step of length 1 into the cell costs; Infinity for a wall. */
  cost(cell: CellLike): number {
    return this.#at("costAt", cell);
  }

  /** Opens or closes cells. A closed cell keeps its cost, arrow, thin walls, portal and links. */
  setOpen(cells: Cells, open = true): void {
    this.#call("setOpen", [validate.flag(open, "open"), validate.cells(cells, "cells")]);
  }

  /** Infinity closes the cells, and any other cost opens them. */
  setCost(cells: Cells, cost: number): void {
    this.#call("setCost", [validate.number(cost, "cost"), validate.cells(cells, "cells")]);
  }

  /** No step into or out of the cells may go against the arrow. Null makes them ordinary again. */
  setOneWay(cells: Cells, arrow: Arrow | null): void {
    const name = arrow === null ? undefined : validate.text(arrow, "arrow");
    this.#call("setOneWay", [name, validate.cells(cells, "cells")]);
  }

  /** Builds thin walls on one or more sides of the cells, or removes them. No step crosses one. */
  setThinWall(cells: Cells, sides: Arrow | readonly Arrow[], wall = true): void {
    const names = [sides].flat().map((side) => validate.text(side, "each of sides"));
    const rest = [validate.flag(wall, "wall"), validate.cells(cells, "cells")];
    this.#call("setThinWall", [names.length, ...names, ...rest]);
  }

  /** Puts the cells one step from each other. */
  addPortal(cells: readonly CellLike[]): void {
    this.#call("addPortal", [validate.cells(cells, "cells")]);
  }

  /** Adds a step that leads one way. It costs its length times the cost of `to`. */
  addLink(from: CellLike, to: CellLike, length = 1): void {
    const [start, end] = [validate.cell(from, "from"), validate.cell(to, "to")];
    this.#call("addLink", [start[0], start[1], end[0], end[1], validate.number(length, "length")]);
  }

  /** The grid on which a point moves as the agent does on this one. */
  forAgent(agent: Agent): Grid {
    validate.allowOnly(agent, ["size", "radius"]);
    const { size = 1, radius = 0 } = agent;
    return this.#derive(
      "gridForAgent",
      validate.integer(size, "size"),
      validate.number(radius, "radius"),
    );
  }

  /** A grid that can be edited without changing this one. */
  copy(): Grid {
    return this.#derive("copyGrid");
  }

  /** Frees the grid's memory now. Never required: the garbage collector does so too. */
  dispose(): void {
    this.#engine?.grids.unregister(this);
    this.#engine?.call("deleteGrid", [this.#address]);
    this.#engine = undefined;
  }

  get #size(): number {
    return this.shape[0] * this.shape[1];
  }

  #alive(): Engine {
    if (!this.#engine) throw new LeewaveError("this grid has been disposed of; make a new one");
    return this.#engine;
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  #call<Results extends unknown[]>(name: string, args: Argument[], options?: CallOptions): Results {
    return this.#alive().call<Results>(name, [this.#address, ...args], options);
  }

  #at(name: string, where: CellLike): number {
    const cell = validate.cell(where, "cell");
    return this.#alive().call<[number]>(name, [this.#address, cell[0], cell[1]])[0];
  }

  #between(name: string, start: CellLike, goal: CellLike): number {
    const [from, to] = [validate.cell(start, "start"), validate.cell(goal, "goal")];
    return this.#alive().call<[number]>(name, [this.#address, from[0], from[1], to[0], to[1]])[0];
  }

  #derive(name: string, ...args: Argument[]): Grid {
    return gridFrom(new GridRecipe(name, [this.#address, ...args], this.#alive()));
  }

  #distances<Out extends Distances>(
    name: string,
    args: Argument[],
    count: number,
    out?: Out,
    callbacks?: CallOptions,
  ): Out {
    if (out !== undefined) {
      if (!validate.isList(out) || elementOf(out) < 1) {
        validate.refuse("out", out, "an Int32Array, a Float32Array or a Float64Array");
      }
      if (out.length !== count) {
        throw new LeewaveError(`out has ${out.length} places, but there are ${count} distances`);
      }
    }
    return this.#call<[Out]>(name, [...args, out && elementOf(out)], { ...callbacks, out })[0];
  }
}

export function gridFrom(recipe: GridRecipe): Grid {
  return new Grid(recipe as GridOptions);
}
