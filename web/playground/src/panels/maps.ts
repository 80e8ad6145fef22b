// Opening an editor's map, and the dialogs that ask for a legend or for one of its games.
import type { Rules } from "leewave";

import { box, button, byId, element, select, sentence } from "../dom.ts";
import { gather, readMap, type MapFiles, type MapLevel } from "../maps/files.ts";
import { clearNotice, notify } from "./notice.ts";

const dialog = () => byId("question", HTMLDialogElement);
const editor = () => byId("question-legend", HTMLTextAreaElement);

/** A missing file has another cure here than with the command. */
const inPageWords = (message: string) =>
  message.replace(/put it there, or correct .*/, "drop it here too").replaceAll("`", "");

/** The legend in use, with what the reader suggests adding, and a line for each entry. */
function suggestion(given: string | undefined, added: string): string {
  const [old, more] = [given ?? "{}", added].map((text) => JSON.parse(text) as Rules) as [
    Rules,
    Rules,
  ];
  const { legend, ...others } = { ...old, ...more, legend: { ...old.legend, ...more.legend } };
  const lines = (fields: object, indent: string) =>
    Object.entries(fields).map(
      (field) => indent + field.map((part) => JSON.stringify(part)).join(": "),
    );
  const entries = `  "legend": {\n${lines(legend, "    ").join(",\n")}\n  }`;
  const all = [...(Object.keys(legend).length > 0 ? [entries] : []), ...lines(others, "  ")];
  return `{\n${all.join(",\n")}\n}`;
}

export class Maps {
  /** Those that were read last, to which a missing tileset or a legend can be added. */
  #files: MapFiles | undefined;
  #fault: string | undefined;

  /** `onLevel` opens the level that its argument gives, if any. It rejects if that fails. */
  constructor(private readonly onLevel: (level: Promise<MapLevel | undefined>) => Promise<void>) {
    button("question-load").onclick = () => this.#read({ ...this.#files!, legend: editor().value });
  }

  /** False, with nothing done, if none of the files is an editor's. */
  async open(given: readonly File[]): Promise<boolean> {
    const files = await gather(given, this.#files, this.#fault);
    if (files) await this.#read(files);
    return files !== undefined;
  }

  async #read(files: MapFiles): Promise<void> {
    this.#files = files;
    notify("waiting", `Reading ${files.maps[0]!}…`);
    const reading = readMap(files).then(({ error, games, question, level }) => {
      if (files !== this.#files) return undefined;
      clearNotice();
      this.#fault = error?.match(/[^,]*, which is missing/)?.[0];
      if (error) throw new Error(error);
      if (games) this.#offer(files, games);
      if (!question) return level;
      this.#ask(files, question.message, question.legend, level);
      return undefined;
    });
    await this.#show(files, reading);
  }

  #offer(files: MapFiles, games: readonly string[]): void {
    select("game").replaceChildren(
      ...games.map((game) => element("option", { value: game }, game)),
    );
    button("game-open").onclick = () => this.#read({ ...files, game: select("game").value });
    dialog().close();
    byId("games", HTMLDialogElement).showModal();
  }

  /** A map that could be read may be looked at without an answer. It then never passes. */
  #ask(files: MapFiles, message: string, legend: string, level: MapLevel | undefined): void {
    const words = inPageWords(message.replace(legend, "the one below"));
    box("question-text").textContent = level ? sentence(words) : `${words.replace(/\.$/, "")}.`;
    box("question-error").textContent = "";
    editor().value = suggestion(files.legend, legend);
    button("question-skip").hidden = !level;
    button("question-skip").onclick = () => this.#show(files, Promise.resolve(level));
    if (!dialog().open) dialog().showModal();
  }

  async #show({ maps }: MapFiles, reading: Promise<MapLevel | undefined>): Promise<void> {
    try {
      await this.onLevel(reading);
    } catch (error) {
      const message = inPageWords((error as Error).message);
      if (dialog().open) box("question-error").textContent = message;
      else notify("error", message);
      return;
    }
    const used = (await reading)?.used;
    if (!used) return;
    dialog().close();
    const unused = maps.filter((name) => !used.includes(name));
    if (unused.length > 0)
      notify("error", `Not opened, as nothing in ${used[0]!} leads there: ${unused.join(", ")}`);
  }
}
