import { tilesUsedIn, type Drawing } from "./drawing.ts";
import type { Example } from "./examples.ts";

/** A level as it was opened. */
export interface Original {
  readonly title: string;
  readonly drawing: Drawing;
  readonly example?: Example;
  /** For an editor's map: what nothing explains, and whether its verdict is the same either way. */
  readonly guesses?: readonly string[];
  readonly isSettled?: boolean;
}

/** One state of the page, to undo back to. The edits of one level share their `original`. */
export interface Sheet {
  readonly drawing: Drawing;
  readonly original: Original;
}

/** The guesses that a pass might rest on. What was proved of a map does not hold once it is edited. */
export function openGuessesOf({ drawing, original }: Sheet): readonly string[] {
  if (!original.guesses || (original.isSettled && drawing === original.drawing)) return [];
  const hasGoal = drawing.goal !== undefined || tilesUsedIn(drawing).includes("exit");
  return hasGoal ? original.guesses : ["the goal", ...original.guesses];
}

/** The example that the sheet shows, if it is untouched. */
export function exampleOf({ drawing, original }: Sheet): Example | undefined {
  return drawing === original.drawing ? original.example : undefined;
}
