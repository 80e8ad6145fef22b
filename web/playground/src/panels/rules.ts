// The settings that belong to the whole level: its movement, its goal, its check and its size.
import { box, input, onRadio, problemWith, select, selectRadio } from "../dom.ts";
import { heightOf, MAX_SIDE, widthOf } from "../drawing.ts";
import { resize } from "../edits.ts";
import type { Gesture, History } from "../history.ts";

/** The rules that have a list to choose from. */
const LISTED = ["diagonal", "corners", "goal"] as const;
const DEFAULTS = { diagonal: "sqrt2", corners: "never", goal: "" };

export class Rules {
  readonly #sizing: Gesture = { isDrag: false };
  /** True while a size is taken from its field, which must then be left as it was typed. */
  #isTyping = false;

  constructor(private readonly history: History) {
    onRadio("moves", (value) => {
      history.edit({ moves: value === "8" ? 8 : undefined });
    });
    for (const rule of LISTED) {
      select(rule).addEventListener("change", () => {
        const { value } = select(rule);
        history.edit({ [rule]: value === DEFAULTS[rule] ? undefined : value });
      });
    }
    input("allow-softlocks").addEventListener("change", () => {
      history.edit({ allowSoftlocks: input("allow-softlocks").checked });
    });
    for (const field of [input("rows"), input("cols")]) this.#watchSize(field);
  }

  show(): void {
    const { drawing } = this.history;
    selectRadio("moves", String(drawing.moves ?? 4));
    for (const rule of LISTED) select(rule).value = drawing[rule] ?? DEFAULTS[rule];
    input("allow-softlocks").checked = drawing.allowSoftlocks ?? false;
    box("eight-moves").hidden = drawing.moves !== 8;
    box("size-problem").textContent = "";
    this.#showSize();
  }

  #showSize(): void {
    if (this.#isTyping) return;
    input("rows").valueAsNumber = heightOf(this.history.drawing);
    input("cols").valueAsNumber = widthOf(this.history.drawing);
  }

  /** The board follows each key, so that no size is ever waiting for Enter. */
  #watchSize(field: HTMLInputElement): void {
    const { history } = this;
    field.max = String(MAX_SIDE);
    field.addEventListener("input", () => {
      const problem = problemWith(field, field.ariaLabel!);
      const [rows, cols] = [input("rows").valueAsNumber, input("cols").valueAsNumber];
      this.#isTyping = true;
      if (problem) history.abandon(this.#sizing);
      else history.draft(this.#sizing, resize(history.drawing, rows, cols));
      this.#isTyping = false;
      box("size-problem").textContent = problem ?? "";
    });
    field.addEventListener("change", () => {
      history.finish(this.#sizing);
    });
    field.addEventListener("blur", () => {
      history.finish(this.#sizing);
      this.#showSize();
    });
  }
}
