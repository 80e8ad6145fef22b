import type { Drawing } from "./drawing.ts";
import type { Example } from "./examples.ts";

/** A level as it was opened. */
export interface Original {
  readonly title: string;
  readonly drawing: Drawing;
  readonly example?: Example;
}

/** One state of the page, to undo back to. The edits of one level share their `original`. */
export interface Sheet {
  readonly drawing: Drawing;
  readonly original: Original;
}

/** The example that the sheet shows, if it is untouched. */
export function exampleOf({ drawing, original }: Sheet): Example | undefined {
  return drawing === original.drawing ? original.example : undefined;
}
