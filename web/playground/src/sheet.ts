import type { Drawing } from "./drawing.ts";
import type { LevelFiles } from "./engine/client.ts";
import type { Example } from "./examples.ts";
import { unpackLevel } from "./links.ts";
import { notify } from "./panels/notice.ts";

/** One state of the page, to undo back to. */
export interface Sheet {
  drawing: Drawing;
  title: string;
  /** While the drawing is an example, untouched. */
  example?: Example;
}

export function sheetOf(example: Example, drawings: ReadonlyMap<Example, Drawing>): Sheet {
  return { drawing: drawings.get(example)!, title: example.title, example };
}

/** What the page's address asks for. A bad link gets a message, and gives nothing. */
export async function sheetInAddress(
  files: LevelFiles,
  examples: ReadonlyMap<Example, Drawing>,
): Promise<Sheet | undefined> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [level, id] = [fields.get("level"), fields.get("example")];
  try {
    if (level !== null) {
      const drawing = await files.read(await unpackLevel(level));
      const moves = fields.get("moves") === "8" ? 8 : 4;
      return { drawing: { ...drawing, moves }, title: "Level from a link" };
    }
    if (id === null) return undefined;
    const example = [...examples.keys()].find((other) => other.id === id);
    if (!example) throw new Error("it names an example that the gallery does not have");
    return sheetOf(example, examples);
  } catch (error) {
    notify("error", `This link cannot be opened: ${(error as Error).message}`);
    return undefined;
  }
}
