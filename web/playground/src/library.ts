// Where levels come from: the gallery, a text, or a link.
import type { Drawing } from "./drawing.ts";
import { withOldStrokesRenewed } from "./edits.ts";
import { LevelFiles } from "./engine/client.ts";
import { EXAMPLES, type Example } from "./examples.ts";
import { unpackLevel } from "./links.ts";
import type { MapLevel } from "./maps/files.ts";
import type { Original } from "./sheet.ts";

export class Library {
  private constructor(
    readonly files: LevelFiles,
    readonly examples: ReadonlyMap<Example, Drawing>,
  ) {}

  static async load(): Promise<Library> {
    const files = new LevelFiles();
    const entries = EXAMPLES.map(async (example) => {
      const drawing = await files.read(JSON.stringify(example.level));
      return [example, { ...drawing, allowSoftlocks: example.allowSoftlocks }] as const;
    });
    return new Library(files, new Map(await Promise.all(entries)));
  }

  fromExample(example: Example = EXAMPLES[0]!): Original {
    return { title: example.title, drawing: this.examples.get(example)!, example };
  }

  async fromText(text: string, title: string): Promise<Original> {
    return { title, drawing: await this.files.read(text) };
  }

  async fromMap({ text, used, guesses, isSettled }: MapLevel): Promise<Original> {
    return { ...(await this.fromText(text, used[0]!)), guesses, isSettled };
  }

  /** A fragment that names no level stands for the first example. */
  async fromLink(fragment: string, title = "Level from a link"): Promise<Original> {
    const fields = new URLSearchParams(fragment.slice(1));
    const [level, id] = [fields.get("level"), fields.get("example")];
    if (level !== null) {
      const read = withOldStrokesRenewed(await this.files.read(await unpackLevel(level)));
      const drawing = { ...read, allowSoftlocks: fields.get("softlocks") === "allow" };
      const guesses = fields.get("guesses")?.split("\n").filter(Boolean);
      const known = { title, guesses, isSettled: fields.has("settled") };
      // Links from version 0.1 have their moves beside the level.
      return {
        ...known,
        drawing: fields.get("moves") === "8" ? { ...drawing, moves: 8 } : drawing,
      };
    }
    if (id === null) return this.fromExample();
    const example = EXAMPLES.find((other) => other.id === id);
    if (!example) throw new Error("it names an example that the gallery does not have");
    return this.fromExample(example);
  }
}
