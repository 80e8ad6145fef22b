import { App } from "./app.ts";
import { sentence } from "./dom.ts";
import { LevelFiles } from "./engine/client.ts";
import { EXAMPLES } from "./examples.ts";
import { notify } from "./panels/notice.ts";
import { sheetInAddress, sheetOf } from "./sheet.ts";

async function start(): Promise<void> {
  const files = new LevelFiles();
  const entries = EXAMPLES.map(async (example) => {
    const drawing = await files.read(JSON.stringify(example.level));
    return [example, { ...drawing, moves: example.moves ?? 4 }] as const;
  });
  const examples = new Map(await Promise.all(entries));
  const first = (await sheetInAddress(files, examples)) ?? sheetOf(EXAMPLES[0]!, examples);
  new App(files, examples, first);
}

start().catch((error: unknown) => {
  notify("error", sentence((error as Error).message));
});
