// Turns what the engine gives into the objects that callers get.
import { names } from "./names.js";
import type { Outcome } from "./types.js";

export type OutcomeResults = [status: number, cost: number, lowerBound: number, stop: number];

export function outcomeOf(results: [...OutcomeResults, ...unknown[]]): Outcome {
  const [status, cost, lowerBound, stop] = results;
  return {
    status: names().routeStatuses[status]!,
    cost: cost < Infinity ? cost : null,
    lowerBound: lowerBound < Infinity ? lowerBound : null,
    stoppedBy: stop === 0 ? null : names().stops[stop]!,
  };
}

/** An answer in the engine's JSON, with its fields in camel case. */
export function parseResult(json: string): Record<string, unknown> {
  const fields = Object.entries(JSON.parse(json) as Record<string, unknown>);
  const camelCase = (name: string) =>
    name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(fields.map(([name, value]) => [camelCase(name), value]));
}

/** A list that the engine gave item by item, with `size` values for each. */
export function inGroups<Group extends unknown[]>(values: unknown[], size: Group["length"]) {
  const groups: Group[] = [];
  for (let at = 0; at < values.length; at += size)
    groups.push(values.slice(at, at + size) as Group);
  return groups;
}
