// Joins the drawing, the engine and the panels.
import { Board } from "./board/board.ts";
import { Painter } from "./board/painter.ts";
import { box, button, byId, isTyping } from "./dom.ts";
import type { Drawing } from "./drawing.ts";
import { Analyst, type LevelFiles } from "./engine/client.ts";
import type { Reply } from "./engine/messages.ts";
import { BLANK, type Example } from "./examples.ts";
import { History } from "./history.ts";
import { fragmentFor } from "./links.ts";
import { Brushes } from "./panels/brushes.ts";
import { Gallery } from "./panels/gallery.ts";
import { clearNotice } from "./panels/notice.ts";
import { Player } from "./panels/player.ts";
import { showRules, watchRules } from "./panels/rules.ts";
import { watchTheme } from "./panels/theme.ts";
import { watchTransfers } from "./panels/transfer.ts";
import { showAnswer, showNoAnswer, showSearching } from "./panels/verdicts.ts";
import { sheetInAddress, sheetOf, type Sheet } from "./sheet.ts";

const OWN_BLURB = "Paint on it, and the route and the check follow.";
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 400;

export class App {
  readonly #history: History<Sheet>;
  readonly #board: Board;
  readonly #brushes: Brushes;
  readonly #gallery: Gallery;
  readonly #player = new Player((scene) => {
    this.#board.setScene(scene);
  });
  readonly #analyst = new Analyst((reply) => {
    this.#receive(reply);
  });
  #shown: Sheet | undefined;
  #isAnswered = false;
  #addressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly files: LevelFiles,
    private readonly examples: ReadonlyMap<Example, Drawing>,
    first: Sheet,
  ) {
    this.#history = new History(first, (sheet) => {
      this.#show(sheet);
    });
    this.#board = new Board(byId("board", HTMLCanvasElement), first.drawing);
    this.#brushes = new Brushes(first.drawing, (consumable) => {
      this.#edit((drawing) => ({ ...drawing, consumable }));
    });
    this.#gallery = new Gallery(examples, (example) => {
      this.#replace(sheetOf(example, examples));
    });
    this.#watchEdits();
    this.#watchCommands();
    this.#player.prefer(first.example?.view ?? "route");
    this.#show(first);
  }

  #watchEdits(): void {
    const history = this.#history;
    new Painter(this.#board, {
      drawing: () => history.current.drawing,
      brush: () => this.#brushes.brush,
      draft: (drawing) => {
        history.draft({ drawing, title: history.current.title });
      },
      commit: history.commit.bind(history),
      dropDraft: history.dropDraft.bind(history),
    });
    watchRules(this.#edit.bind(this));
    button("undo").onclick = history.undo.bind(history);
    button("redo").onclick = history.redo.bind(history);
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || isTyping(event)) return;
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) history.redo();
      else history.undo();
    });
  }

  #watchCommands(): void {
    const open = async (text: string, title: string) => {
      this.#replace({ drawing: await this.files.read(text), title });
    };
    watchTransfers({
      open,
      text: () => this.files.write(this.#history.current.drawing),
      link: () => this.#updateAddress(),
    });
    watchTheme(() => {
      for (const part of [this.#board, this.#brushes, this.#gallery]) part.refresh();
    });
    button("new").onclick = () => open(BLANK, "New level");
    button("replay").onclick = () => {
      this.#board.canvas.scrollIntoView({ block: "nearest" });
      this.#player.play("softlock");
    };
    button("stop").onclick = () => {
      this.#analyst.stop();
      showSearching(false);
      if (!this.#isAnswered) this.#showNoAnswer("Stopped", "any edit starts the search again");
    };
    addEventListener("hashchange", () => {
      clearTimeout(this.#addressTimer);
      void sheetInAddress(this.files, this.examples).then((sheet) => {
        if (sheet) this.#replace(sheet);
      });
    });
  }

  #edit(change: (drawing: Drawing) => Drawing): void {
    const { drawing, title } = this.#history.current;
    this.#history.commit({ drawing: change(drawing), title });
  }

  /** Opens another level. Undo brings back the one before. */
  #replace(sheet: Sheet): void {
    clearNotice();
    this.#player.prefer(sheet.example?.view ?? "route");
    this.#player.setAnswer(undefined);
    this.#shown = undefined;
    this.#history.commit(sheet);
  }

  #show(sheet: Sheet): void {
    button("undo").disabled = !this.#history.canUndo;
    button("redo").disabled = !this.#history.canRedo;
    if (sheet === this.#shown) return;
    this.#shown = sheet;
    const { drawing, title, example } = sheet;
    box("title").textContent = title;
    box("blurb").textContent = example?.blurb ?? OWN_BLURB;
    this.#gallery.mark(example);
    this.#board.setDrawing(drawing);
    this.#brushes.setDrawing(drawing);
    showRules(drawing);

    this.#isAnswered = false;
    showSearching(true);
    this.#analyst.analyse(drawing);
    clearTimeout(this.#addressTimer);
    if (this.#history.canUndo || this.#history.canRedo) {
      this.#addressTimer = setTimeout(() => void this.#updateAddress(), ADDRESS_DELAY_MS);
    }
  }

  #receive(reply: Reply): void {
    showSearching(reply.more ?? false, reply.type === "progress" ? reply.progress : undefined);
    if (reply.type === "error") this.#showNoAnswer("No route yet", reply.message);
    if (reply.type !== "answer") return;
    this.#isAnswered = true;
    showAnswer(reply.answer);
    this.#player.setAnswer(reply.answer);
  }

  #showNoAnswer(headline: string, message: string): void {
    showNoAnswer(headline, message);
    this.#player.setAnswer(undefined);
  }

  /** The address always holds the drawing, so that a reload loses nothing. */
  async #updateAddress(): Promise<string> {
    const { drawing, example } = this.#history.current;
    history.replaceState(null, "", example ? `#example=${example.id}` : await fragmentFor(drawing));
    return location.href;
  }
}
