import { levelInAddress } from "./address.ts";
import { App } from "./app.ts";
import { sentence } from "./dom.ts";
import { Library } from "./library.ts";
import { notify } from "./panels/notice.ts";

async function start(): Promise<void> {
  const library = await Library.load();
  new App(library, (await levelInAddress(library)) ?? library.fromExample());
}

start().catch((error: unknown) => {
  notify("error", sentence((error as Error).message));
});
