import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A seeded source of whole numbers below a limit. */
export function randomFrom(seed) {
  let state = seed * 2654435761 + 1;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** The slow, obvious field: relaxes every step until nothing changes. Infinity is a wall. */
export function slowField(costs, [startRow, startCol], moves) {
  const isOpen = (row, col) => (costs[row]?.[col] ?? Infinity) < Infinity;
  const field = costs.map((row) => row.map(() => Infinity));
  field[startRow][startCol] = 0;
  for (const queue = [[startRow, startCol]]; queue.length > 0;) {
    const [row, col] = queue.shift();
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1]) {
        const [toRow, toCol] = [row + down, col + right];
        if (!isOpen(toRow, toCol) || !isOpen(row, toCol) || !isOpen(toRow, col)) continue;
        if (moves === 4 && down !== 0 && right !== 0) continue;
        const distance = field[row][col] + Math.hypot(down, right) * costs[toRow][toCol];
        if (distance >= field[toRow][toCol] - 1e-12) continue;
        field[toRow][toCol] = distance;
        queue.push([toRow, toCol]);
      }
    }
  }
  return field.flat();
}

export const isNear = (a, b) => a === b || Math.abs(a - b) <= 1e-6 * Math.min(a, b);

const data = process.env.LEEWAVE_DATA;
export const withoutData = !(data && existsSync(data)) && "LEEWAVE_DATA names no folder";

/** The entries of a file of levels with recorded answers. */
export function recordedLevels(name) {
  const text = readFileSync(join(data, "levels", `${name}.jsonl`), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** An open square with a key on every few cells, which no search finishes soon. */
export function hardLevel() {
  const random = randomFrom(1);
  const symbol = () => (random(12) === 0 ? "a" : ".");
  const rows = Array.from({ length: 60 }, () => Array.from({ length: 60 }, symbol).join(""));
  return { grid: [`@${rows[0].slice(1)}`, ...rows.slice(1)] };
}
