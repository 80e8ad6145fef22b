// Joins the level's history to the parts that change it, and to those that show it.
import { Address, levelInAddress } from "./address.ts";
import { Board } from "./board/board.ts";
import { Painter } from "./board/painter.ts";
import { watchPointers } from "./board/pointers.ts";
import { watchZoom } from "./board/zoom.ts";
import { box, button, byId, isInDialog } from "./dom.ts";
import { BLANK } from "./examples.ts";
import { History } from "./history.ts";
import type { Library } from "./library.ts";
import { fragmentFor } from "./links.ts";
import { Brushes } from "./panels/brushes.ts";
import { Gallery } from "./panels/gallery.ts";
import { Maps } from "./panels/maps.ts";
import { clearNotice } from "./panels/notice.ts";
import { Player } from "./panels/player.ts";
import { Rules } from "./panels/rules.ts";
import { watchTheme } from "./panels/theme.ts";
import { watchTransfers } from "./panels/transfer.ts";
import { Search } from "./search.ts";
import { exampleOf, openGuessesOf, type Original, type Sheet } from "./sheet.ts";

function blurbOf({ guesses = [] }: Original): string {
  if (guesses.length > 0) return `No legend explains ${guesses.join(", ")}.`;
  return "Paint on it, and the route and the check follow.";
}

export class App {
  readonly #history: History;
  readonly #board: Board;
  readonly #brushes: Brushes;
  readonly #rules: Rules;
  readonly #gallery: Gallery;
  readonly #player = new Player((scene) => {
    this.#board.setScene(scene);
  });
  readonly #search = new Search(this.#player);
  readonly #address = new Address(() => void this.#followAddress());
  #shown: Sheet | undefined;
  /** Requests to open a level are numbered, so that a slow one cannot overtake a later one. */
  #requests = 0;
  #firstWanted = 0;

  constructor(
    private readonly library: Library,
    first: Original,
  ) {
    this.#history = new History(first, () => {
      this.#show();
    });
    this.#board = new Board(byId("board", HTMLCanvasElement), first.drawing);
    this.#brushes = new Brushes(this.#history);
    this.#rules = new Rules(this.#history);
    this.#gallery = new Gallery(library.examples, (example) => {
      void this.#open(library.fromExample(example));
    });
    watchPointers(this.#board, new Painter(this.#board, this.#history, this.#brushes));
    watchZoom(this.#board.view);
    this.#watchUndo();
    this.#watchCommands();
    this.#show();
  }

  #watchUndo(): void {
    const history = this.#history;
    button("undo").onclick = history.undo.bind(history);
    button("redo").onclick = history.redo.bind(history);
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || isInDialog(event)) return;
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) history.redo();
      else history.undo();
    });
  }

  #watchCommands(): void {
    const open = (text: string, title: string) => this.#open(this.library.fromText(text, title));
    const maps = new Maps((reading) =>
      this.#open(reading.then((map) => map && this.library.fromMap(map))),
    );
    watchTransfers({
      open,
      openMap: (files) => maps.open(files),
      text: () => this.library.files.write(this.#history.drawing),
      fragment: () => fragmentFor(this.#history.current),
    });
    watchTheme(() => {
      for (const part of [this.#board, this.#brushes, this.#gallery]) part.refresh();
    });
    button("new").onclick = () => open(BLANK, "New level");
    button("replay").onclick = () => {
      this.#board.view.fit();
      this.#board.canvas.scrollIntoView({ block: "nearest" });
      this.#player.play("softlock");
    };
  }

  /** Opens a level that the user has chosen on the page. */
  async #open(level: Original | Promise<Original | undefined>): Promise<void> {
    const request = ++this.#requests;
    const original = await level;
    if (!original || request < this.#firstWanted) return;
    this.#address.leaveEntry();
    this.#arrive(request, original);
  }

  async #followAddress(): Promise<void> {
    const request = (this.#firstWanted = ++this.#requests);
    const original = await levelInAddress(this.library);
    if (request < this.#firstWanted) return;
    if (original) this.#arrive(request, original);
    else this.#show();
  }

  #arrive(request: number, original: Original): void {
    this.#firstWanted = request;
    clearNotice();
    this.#history.open(original);
    // On a small screen the board is at the top, and the gallery far below it.
    scrollTo(0, 0);
  }

  #show(): void {
    const history = this.#history;
    button("undo").disabled = !history.canUndo;
    button("redo").disabled = !history.canRedo;
    if (!history.isDragging) this.#address.show(history.current);
    if (history.current === this.#shown) return;

    const { drawing, original } = history.current;
    const example = exampleOf(history.current);
    if (original !== this.#shown?.original) {
      this.#search.forget();
      this.#player.prefer(original.example?.view ?? "route");
      this.#board.view.fit();
    }
    this.#shown = history.current;
    box("title").textContent = original.title;
    box("blurb").textContent = example?.blurb ?? blurbOf(original);
    this.#gallery.mark(example);
    this.#board.setDrawing(drawing);
    this.#brushes.showSettings();
    this.#rules.show();
    this.#search.start(drawing, openGuessesOf(history.current));
  }
}
