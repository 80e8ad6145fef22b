// Times the features through the npm package.
import { readFileSync } from "node:fs";

import { check, Grid, Level, solve } from "leewave";

import { each, followPlan, linesOf, sumReached } from "./contest.js";
import { collectKeys, hasSoftlock, PlainMap } from "./plain.js";

const RANGE_LIMIT = 8;

function contest(queries, ours, plain, read) {
  return { queries, ours: each(ours, read), rivals: plain ? { plain: each(plain, read) } : {} };
}

/** Fields, distances and paths, under the rules that `rules` names. */
function searches({ starts, goals, nearby, sources }, rules, grid, plain) {
  const ways = { "plain A*": (start, goal) => plain.heapSearch(start, goal) };
  if (rules === "4") ways["plain queue"] = (start, goal) => plain.queueSearch(start, goal);

  const pairs = (ends, withCells) => {
    const rival = (search) =>
      each((i) => {
        const field = search(starts[i], ends[i]);
        if (withCells) plain.pathTo(ends[i]);
        return field[plain.index(ends[i])];
      });
    return {
      queries: ends.length,
      ours: withCells
        ? each((i) => grid.path(starts[i], ends[i]).cost)
        : each((i) => grid.distance(starts[i], ends[i])),
      rivals: Object.fromEntries(Object.entries(ways).map(([name, way]) => [name, rival(way)])),
    };
  };
  // The plain search fills one array again and again, and so does this.
  const out = grid.field(starts[0]);
  return {
    [`field${rules}`]: contest(
      sources,
      (i) => grid.field(starts[i], { out }),
      (i) => plain.field(starts[i], rules === "4"),
      sumReached,
    ),
    [`distance${rules}`]: pairs(goals, false),
    [`path${rules}`]: pairs(goals, true),
    [`short-path${rules}`]: pairs(nearby, true),
  };
}

function batches({ starts, goals, sources, open }, grid, plain) {
  // `run(count)` gives `size` distances for each query.
  const batch = (size, run) => (count, answers) => {
    const all = run(count);
    for (let i = 0; answers && i < count; i++) {
      answers.push(sumReached(all.subarray(i * size, (i + 1) * size)));
    }
  };
  const flood = { plain: each((i) => plain.field(starts[i]), sumReached) };
  const out = new Int32Array(sources * open.length);
  return {
    pairs: {
      queries: starts.length,
      ours: batch(1, (n) => grid.distances(starts.slice(0, n), goals.slice(0, n))),
      rivals: { plain: each((i) => plain.queueSearch(starts[i], goals[i])[plain.index(goals[i])]) },
    },
    fields: {
      queries: sources,
      ours: batch(open.length, (n) =>
        grid.fields(starts.slice(0, n), { out: out.subarray(0, n * open.length) }),
      ),
      rivals: flood,
    },
    flow: {
      queries: sources,
      ours: each((i) => grid.flow(starts[i]).distances, sumReached),
      rivals: flood,
    },
  };
}

function otherQueries({ starts, goals, nearby, shape, open }, grid, plain) {
  const plainPath = (start, goal) => {
    plain.queueSearch(start, goal);
    return plain.pathTo(goal).length - 1;
  };
  const waypoints = goals.slice(0, 8);
  return {
    "first-path": contest(
      starts.length,
      (i) => new Grid({ passable: open, shape }).path(starts[i], goals[i]).cost,
      (i) => plainPath(starts[i], goals[i]),
    ),
    edit: contest(
      starts.length,
      (i) => {
        for (const isOpen of [false, true]) grid.setOpen(goals[i], isOpen);
        return grid.path(starts[i], nearby[i]).cost;
      },
      (i) => {
        for (const cost of [0, 1]) plain.costs[plain.index(goals[i])] = cost;
        return plainPath(starts[i], nearby[i]);
      },
    ),
    range: contest(
      starts.length,
      (i) => grid.range(starts[i], RANGE_LIMIT).cells.length,
      (i) => {
        plain.queueSearch(starts[i], undefined, RANGE_LIMIT);
        const cells = [];
        for (let at = 0; at < plain.count; at++) cells.push(plain.cell(plain.reached[at]));
        return cells.length;
      },
    ),
    regions: contest(
      1,
      () => grid.regions().count,
      () => plain.countRegions(),
    ),
    tour: contest(
      1,
      () => grid.tour(starts[0], waypoints).cost,
      () => plain.tourCost(starts[0], waypoints),
    ),
  };
}

function input({ file, shape, open }) {
  const countOpen = (grid) => sumReached(grid.passable);
  const plainLoad = () => {
    const symbols = linesOf(`${file}.txt`).join("");
    const passable = new Uint8Array(symbols.length);
    for (let i = 0; i < symbols.length; i++) passable[i] = symbols[i] === "#" ? 0 : 1;
    return { passable };
  };
  const load = () => Level.parse(readFileSync(`${file}.txt`, "utf8")).grid();
  return {
    build: contest(1, () => new Grid({ passable: open, shape }), undefined, countOpen),
    load: contest(1, load, plainLoad, countOpen),
  };
}

function mapContests(map) {
  const { shape, open, costs } = map;
  const gridWith = (options) => new Grid({ passable: open, shape, ...options });
  const [grid, plain] = [gridWith({}), new PlainMap(shape, open)];
  return {
    ...searches(map, "4", grid, plain),
    ...searches(map, "8", gridWith({ moves: 8 }), new PlainMap(shape, open, 8)),
    ...searches(map, "-costs", gridWith({ cost: costs }), new PlainMap(shape, costs)),
    ...batches(map, grid, plain),
    ...otherQueries(map, grid, plain),
    ...input(map),
  };
}

function levelContests({ file, plain }) {
  const form = JSON.parse(readFileSync(`${file}.json`, "utf8"));
  const level = new Level(form);
  return {
    parse: contest(
      1,
      () => new Level(form.grid),
      undefined,
      ({ keys }) => keys.length,
    ),
    solve: contest(1, () => solve(level).cost, plain === "solve" && (() => collectKeys(form.grid))),
    check: contest(
      1,
      () => check(level).softlock !== null,
      plain === "check" && (() => hasSoftlock(form.grid)),
    ),
  };
}

followPlan(mapContests, levelContests);
