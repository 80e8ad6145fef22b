// The Moving AI maps in $LEEWAVE_DATA/maps. Arguments choose maps by a part of their names.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = join(process.env.LEEWAVE_DATA ?? "", "maps");
const wanted = process.argv.slice(2);
export const names = readdirSync(folder).filter(
  (name) => name.endsWith(".map") && (!wanted.length || wanted.some((part) => name.includes(part))),
);

/** A map, and `count` queries spread evenly over its scenario, with their lines. */
export function readMap(name, count) {
  const file = join(folder, name);
  const rows = readFileSync(file, "utf8").trim().split(/\r?\n/).slice(4);
  const walls = rows.map((row) => Array.from(row, (symbol) => (".GS".includes(symbol) ? 0 : 1)));
  const all = readFileSync(`${file}.scen`, "utf8").trim().split("\n").slice(1);
  const lines = Array.from(
    { length: count },
    (_, i) => all[Math.floor(((i + 0.5) * all.length) / count)],
  );
  const queries = lines.map((line) => {
    const [startCol, startRow, goalCol, goalRow] = line.split(/\s+/).slice(4).map(Number);
    return [
      [startRow, startCol],
      [goalRow, goalCol],
    ];
  });
  return { file, walls, lines, queries };
}
