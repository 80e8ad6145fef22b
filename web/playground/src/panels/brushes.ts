import { readColours } from "../board/colours.ts";
import { drawStill } from "../board/still.ts";
import type { Brush } from "../board/stroke.ts";
import { box, element, input, isTyping, onRadio, problemWith, selectRadio } from "../dom.ts";
import { tilesUsedIn } from "../drawing.ts";
import type { History } from "../history.ts";
import { describeTile, fieldsOf, type Tile } from "../meanings.ts";
import { notify } from "./notice.ts";
import { TOOLS, VARIANTS, type Tool, type Variant } from "./tools.ts";

const ICON_PIXELS = 72;
const MOST_CHOICES = 60;

/** A radio button that shows a tile. */
function choice(group: string, value: string, tile: Tile, caption?: string): HTMLElement {
  const icon = element("canvas");
  drawStill(icon, [[tile]], 1, ICON_PIXELS, readColours());
  const name = caption ?? describeTile(tile);
  const radio = element("input", { type: "radio", name: group, value, ariaLabel: name });
  return element("label", { className: "choice", title: name }, radio, icon, caption ?? "");
}

/** The brushes, and the settings of the chosen one. */
export class Brushes {
  #tool = TOOLS[0]!;
  #listed = "";
  readonly #variants = {
    key: "a",
    portal: "1",
    arrow: "right",
    switch: "x",
    plate: "u",
    gate: "x",
  };

  constructor(private readonly history: History) {
    onRadio("tool", (name) => {
      this.#choose(TOOLS.find((tool) => tool.name === name)!);
    });
    onRadio("variant", (value) => {
      this.#variants[this.#tool.variant!] = value;
      this.showSettings();
    });
    for (const field of ["cost", "count", "sets", "open-when"]) {
      box(field).addEventListener("input", this.showSettings.bind(this));
    }
    input("consumable").addEventListener("change", () => {
      const { key } = this.#variants;
      const others = history.drawing.consumable.filter((name) => name !== key);
      history.edit({ consumable: input("consumable").checked ? [...others, key] : others });
    });
    document.addEventListener("keydown", (event) => {
      const tool = TOOLS.find(({ shortcut }) => shortcut === event.key.toUpperCase());
      const isCommand = event.ctrlKey || event.metaKey || event.altKey;
      if (tool && !isTyping(event) && !isCommand) this.#choose(tool);
    });
    this.refresh();
  }

  /** The chosen brush. If its settings are wrong, this says so and gives none. */
  take(): Brush | undefined {
    const [tool, problem] = [this.#tool, this.#problem()];
    if (problem) {
      notify("news", problem);
      return undefined;
    }
    const addsStart = tool.drag === "move" && input("more-agents").checked;
    return { tile: this.#tileOf(tool), drag: addsStart ? "dot" : (tool.drag ?? "line") };
  }

  /** Draws the icons again, as after a change of theme. */
  refresh(): void {
    const tools = TOOLS.map((tool) => {
      const made = choice("tool", tool.name, this.#tileOf(tool), tool.name);
      made.title = `${tool.name} (${tool.shortcut})`;
      return made;
    });
    box("tools").replaceChildren(...tools);
    this.#listed = "";
    this.#choose(this.#tool);
  }

  #choose(tool: Tool): void {
    this.#tool = tool;
    selectRadio("tool", tool.name);
    this.showSettings();
  }

  #problem(): string | undefined {
    return this.#tool.name === "Lock" ? problemWith(input("count"), "Keys needed") : undefined;
  }

  #tileOf({ tile, variant }: Tool): Tile {
    return tile(variant ? this.#variants[variant] : "");
  }

  /** A few usual values for the variant, with those that the level uses. */
  #valuesOf(variant: Variant): readonly string[] {
    const { usual, fields } = VARIANTS[variant];
    const tiles = tilesUsedIn(this.history.drawing).map(fieldsOf);
    const used = fields.flatMap((field) => tiles.flatMap((tile) => tile[field] ?? []));
    return [...new Set([...usual, this.#variants[variant], ...used.sort()])];
  }

  showSettings(): void {
    const { name, hint, variant, tile } = this.#tool;
    // A gate that is painted next belongs to this switch or plate.
    if (variant === "switch" || variant === "plate") this.#variants.gate = this.#variants[variant];
    const all = variant ? this.#valuesOf(variant) : [];
    const values = all.slice(0, MOST_CHOICES);
    if (variant !== "arrow") values.sort();
    // The list is replaced only when it differs, or the keyboard's focus would be lost.
    const listed = JSON.stringify(values.map(tile));
    if (listed !== this.#listed) {
      box("variants").replaceChildren(
        ...values.map((value) => choice("variant", value, tile(value))),
      );
      this.#listed = listed;
    }
    box("variants").hidden = !variant;
    if (variant) selectRadio("variant", this.#variants[variant]);
    for (const setting of document.querySelectorAll<HTMLElement>("[data-tools]")) {
      setting.hidden = !setting.dataset.tools!.split(" ").includes(name);
    }
    input("consumable").checked = this.history.drawing.consumable.includes(this.#variants.key);
    box("cost-shown").textContent = input("cost").value;
    const leftOut = all.length - values.length;
    box("variants-left-out").textContent = leftOut > 0 ? `${leftOut} more are not listed.` : "";
    box("count-problem").textContent = this.#problem() ?? "";
    box("tool-hint").textContent = hint;
  }
}
