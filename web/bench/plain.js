// The searches that a user would otherwise write, on typed arrays that are kept between queries.

const DOWN = [-1, 1, 0, 0, -1, 1, -1, 1];
const RIGHT = [0, 0, -1, 1, -1, 1, 1, -1];

/** A binary heap of `{ estimate, distance }`. Of equal estimates, the furthest on is first. */
class Heap {
  items = [];

  static isBefore(a, b) {
    return a.estimate < b.estimate || (a.estimate === b.estimate && a.distance > b.distance);
  }

  push(item) {
    const { items } = this;
    let at = items.length;
    for (; at > 0 && Heap.isBefore(item, items[(at - 1) >> 1]); at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1];
    }
    items[at] = item;
  }

  pop() {
    const { items } = this;
    const first = items[0];
    const last = items.pop();
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && Heap.isBefore(items[child + 1], items[child])) child++;
      if (!Heap.isBefore(items[child], last)) break;
      items[at] = items[child];
    }
    if (items.length > 0) items[at] = last;
    return first;
  }
}

/** A search returns each cell's distance, row after row. It is valid until the next search. */
export class PlainMap {
  constructor([rows, cols], costs, moves = 4) {
    this.rows = rows;
    this.cols = cols;
    this.moves = moves;
    this.costs = costs.slice();
    this.distances = new Float64Array(costs.length).fill(Infinity);
    this.parents = new Int32Array(costs.length);
    this.reached = new Int32Array(costs.length);
    this.count = 0;
  }

  index(cell) {
    return cell[0] * this.cols + cell[1];
  }

  cell(at) {
    return [(at / this.cols) | 0, at % this.cols];
  }

  begin(start) {
    for (let i = 0; i < this.count; i++) this.distances[this.reached[i]] = Infinity;
    this.reached[0] = this.index(start);
    this.distances[this.reached[0]] = 0;
    this.count = 1;
  }

  queueSearch(start, goal, limit = Infinity) {
    this.begin(start);
    const { rows, cols, costs, distances, parents, reached } = this;
    const target = goal ? this.index(goal) : -1;
    for (let front = 0; front < this.count; front++) {
      const at = reached[front];
      if (at === target || distances[at] >= limit) break;
      const row = (at / cols) | 0;
      for (let move = 0; move < 4; move++) {
        const r = row + DOWN[move];
        const c = at - row * cols + RIGHT[move];
        const to = r * cols + c;
        if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
        if (costs[to] === 0 || distances[to] !== Infinity) continue;
        distances[to] = distances[at] + 1;
        parents[to] = at;
        reached[this.count++] = to;
      }
    }
    return distances;
  }

  /** Dijkstra's algorithm, or A* if there is a goal. */
  heapSearch(start, goal) {
    this.begin(start);
    const { rows, cols, moves, costs, distances, parents, reached } = this;
    const target = goal ? this.index(goal) : -1;
    const saving = moves === 8 ? 2 - Math.SQRT2 : 0;
    const heap = new Heap();
    heap.push({ estimate: 0, distance: 0, at: reached[0] });
    while (heap.items.length > 0 && heap.items[0].at !== target) {
      const { distance, at } = heap.pop();
      if (distance > distances[at]) continue;
      const row = (at / cols) | 0;
      for (let move = 0; move < moves; move++) {
        const r = row + DOWN[move];
        const c = at - row * cols + RIGHT[move];
        const to = r * cols + c;
        if (r < 0 || r >= rows || c < 0 || c >= cols || costs[to] === 0) continue;
        if (move >= 4 && !(costs[at + RIGHT[move]] && costs[to - RIGHT[move]])) continue;
        const offer = distance + (move < 4 ? 1 : Math.SQRT2) * costs[to];
        if (offer >= distances[to]) continue;
        if (distances[to] === Infinity) reached[this.count++] = to;
        distances[to] = offer;
        parents[to] = at;
        const high = goal ? Math.abs(r - goal[0]) : 0;
        const wide = goal ? Math.abs(c - goal[1]) : 0;
        const estimate = offer + high + wide - saving * Math.min(high, wide);
        heap.push({ estimate, distance: offer, at: to });
      }
    }
    return distances;
  }

  /** Starts from a blank array, as the function that a user writes for a field does. */
  field(source, equalSteps = true) {
    this.distances.fill(Infinity);
    this.count = 0;
    return equalSteps ? this.queueSearch(source) : this.heapSearch(source);
  }

  pathTo(goal) {
    const path = [goal];
    for (let at = this.index(goal); at !== this.reached[0];) {
      path.push(this.cell((at = this.parents[at])));
    }
    return path.reverse();
  }

  countRegions() {
    const labels = new Int32Array(this.costs.length);
    let regions = 0;
    for (let first = 0; first < labels.length; first++) {
      if (this.costs[first] === 0 || labels[first] !== 0) continue;
      regions++;
      this.queueSearch(this.cell(first));
      for (let i = 0; i < this.count; i++) labels[this.reached[i]] = regions;
    }
    return regions;
  }

  /** A flood from each stop, and then Held and Karp's table of subsets. */
  tourCost(start, waypoints) {
    const count = waypoints.length;
    const best = new Float64Array(count << count).fill(Infinity);
    const legs = waypoints.map((from, last) => {
      const field = this.queueSearch(from);
      best[(count << last) + last] = field[this.index(start)];
      return waypoints.map((to) => field[this.index(to)]);
    });
    for (let state = 0; state < best.length; state++) {
      if (best[state] === Infinity) continue;
      const visited = (state / count) | 0;
      for (let to = 0; to < count; to++) {
        if ((visited >> to) & 1) continue;
        const next = (visited | (1 << to)) * count + to;
        best[next] = Math.min(best[next], best[state] + legs[state % count][to]);
      }
    }
    return Math.min(...best.subarray(-count));
  }
}

/** The rows as one text with walls all around, and what each move adds to a place in it. */
function walled(rows) {
  const width = rows[0].length + 1;
  return ["#".repeat(width) + rows.join("#") + "#".repeat(width + 1), [-width, -1, 1, width]];
}

/** The fewest steps that pick up every key from `a` on: breadth first over (cell, keys held). */
export function collectKeys(rows) {
  const [cells, moves] = walled(rows);
  const keys = cells.match(/[a-z]/g).length;
  const all = (1 << keys) - 1;
  const queue = [cells.indexOf("@") << keys];
  const steps = new Int32Array(cells.length << keys).fill(-1);
  steps[queue[0]] = 0;
  for (const state of queue) {
    if ((state & all) === all) return steps[state];
    for (const move of moves) {
      const to = (state >> keys) + move;
      const code = cells.charCodeAt(to);
      const bit = code > 64 ? 1 << ((code & 31) - 1) : 0;
      if (cells[to] === "#" || (code < 97 && bit & ~state)) continue;
      const after = (to << keys) | (state & all) | bit;
      if (steps[after] >= 0) continue;
      steps[after] = steps[state] + 1;
      queue.push(after);
    }
  }
  return Infinity;
}

/**
 * Lists every (cell, items used), and walks back from those on an exit. Each door K uses up a key k.
 */
export function hasSoftlock(rows) {
  const [cells, moves] = walled(rows);
  const bits = new Map(Array.from(cells.matchAll(/k/gi), ({ index }, i) => [index, 1 << i]));
  const queue = [{ at: cells.indexOf("@"), used: 0, held: 0, earlier: [] }];
  const states = new Map([[queue[0].at, queue[0]]]);
  const winning = new Set();
  for (const state of queue) {
    if (cells[state.at] === "$") winning.add(state);
    for (const move of cells[state.at] === "$" ? [] : moves) {
      const at = state.at + move;
      const used = state.used | (bits.get(at) ?? 0);
      const held = state.held + (used === state.used ? 0 : cells[at] === "k" ? 1 : -1);
      if (cells[at] === "#" || held < 0) continue;
      const code = used * cells.length + at;
      if (!states.has(code)) {
        queue.push({ at, used, held, earlier: [] });
        states.set(code, queue.at(-1));
      }
      states.get(code).earlier.push(state);
    }
  }
  for (const state of winning) for (const earlier of state.earlier) winning.add(earlier);
  return winning.size > 0 && winning.size < states.size;
}
