import { readColours } from "../board/colours.ts";
import { drawStill } from "../board/still.ts";
import { box, element } from "../dom.ts";
import { stacksOf, widthOf, type Drawing } from "../drawing.ts";
import type { Example } from "../examples.ts";

const THUMBNAIL_CELL = 8;

/** A thumbnail of each example. */
export class Gallery {
  readonly #entries;

  constructor(drawings: ReadonlyMap<Example, Drawing>, onChoose: (example: Example) => void) {
    this.#entries = Array.from(drawings, ([example, drawing]) => {
      const canvas = element("canvas");
      const card = element(
        "button",
        { type: "button" },
        canvas,
        element("span", {}, example.title),
      );
      card.addEventListener("click", () => {
        onChoose(example);
      });
      return { example, drawing, canvas, card };
    });
    box("gallery").replaceChildren(...this.#entries.map(({ card }) => card));
    this.refresh();
  }

  mark(current: Example | undefined): void {
    for (const { example, card } of this.#entries) card.ariaPressed = String(example === current);
  }

  refresh(): void {
    for (const { canvas, drawing } of this.#entries) {
      drawStill(canvas, stacksOf(drawing), widthOf(drawing), THUMBNAIL_CELL, readColours());
    }
  }
}
