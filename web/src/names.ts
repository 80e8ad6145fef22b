// The names of the engine's enumerators, in the order of their numbers.
import { Engine } from "./engine.js";
import type { Path } from "./grid-types.js";
import type { Outcome } from "./types.js";

interface Names {
  pathForms: string[];
  pathStatuses: Path["status"][];
  routeStatuses: Outcome["status"][];
  /** The first stands for no stop. */
  stops: Outcome["stoppedBy"][];
}

let known: Names | undefined;

function ask(): Names {
  const lists = Engine.current.call<string[]>("names", []).map((list) => list.split(" "));
  const [pathForms, pathStatuses, routeStatuses, stops] = lists;
  return { pathForms, pathStatuses, routeStatuses, stops } as Names;
}

export function names(): Names {
  return (known ??= ask());
}
