import type { Arrow, Meaning } from "leewave";

import { readColours } from "../board/colours.ts";
import type { Brush } from "../board/painter.ts";
import { drawStill } from "../board/tiles.ts";
import { box, element, input, isTyping, onRadio, selectRadio } from "../dom.ts";
import { describeTile, keyNamesOf, tilesOf, type Drawing } from "../drawing.ts";

const TOOLS = [
  "Wall",
  "Floor",
  "Terrain",
  "Key",
  "Lock",
  "One-way",
  "Portal",
  "Start",
  "Exit",
] as const;
type Tool = (typeof TOOLS)[number];

const HINTS: Record<Tool, string> = {
  Wall: "Drag to build. The right button erases.",
  Floor: "Drag to erase.",
  Terrain: "Floor that costs more to enter.",
  Key: "Opens the locks of the same name.",
  Lock: "Entered only while holding its key.",
  "One-way": "No step may go against the arrow.",
  Portal: "Portals of one name are a step apart.",
  Start: "Click or drag to move the start.",
  Exit: "Reaching any exit wins the level.",
};
const ARROWS: readonly Arrow[] = ["left", "up", "down", "right"];
const ICON_PIXELS = 72;
const MOST_CHOICES = 30;

/** A radio button that shows a tile. */
function choice(group: string, value: string, meaning: Meaning, caption?: string): HTMLElement {
  const icon = element("canvas");
  drawStill(icon, [meaning], 1, ICON_PIXELS, readColours());
  const name = caption ?? describeTile(meaning);
  const radio = element("input", { type: "radio", name: group, value, ariaLabel: name });
  return element("label", { className: "choice", title: name }, radio, icon, caption ?? "");
}

/** The brushes, and the settings of the chosen one. */
export class Brushes {
  #tool: Tool = "Wall";
  #drawing: Drawing;
  #listed = "";
  readonly #variants = { key: "a", portal: "1", arrow: "right" };

  constructor(drawing: Drawing, onConsumable: (names: string[]) => void) {
    this.#drawing = drawing;
    onRadio("tool", (tool) => {
      this.#choose(tool as Tool);
    });
    onRadio("variant", (value) => {
      this.#variants[this.#variant()!] = value;
      this.#showSettings();
    });
    input("cost").addEventListener("input", () => {
      this.#showSettings();
    });
    input("consumable").addEventListener("change", () => {
      const others = this.#drawing.consumable.filter((name) => name !== this.#variants.key);
      onConsumable(input("consumable").checked ? [...others, this.#variants.key] : others);
    });
    document.addEventListener("keydown", (event) => {
      const tool = TOOLS[Number(event.key) - 1];
      if (tool && !isTyping(event) && !event.ctrlKey && !event.metaKey) this.#choose(tool);
    });
    this.refresh();
  }

  get brush(): Brush {
    const tool = this.#tool;
    const movesStart = tool === "Start" && !input("more-agents").checked;
    const isDot = tool === "Key" || tool === "Portal" || tool === "Start";
    return { meaning: this.#meaningOf(tool), drag: movesStart ? "move" : isDot ? "dot" : "line" };
  }

  setDrawing(drawing: Drawing): void {
    this.#drawing = drawing;
    this.#showSettings();
  }

  /** Draws the icons again, as after a change of theme. */
  refresh(): void {
    const tools = TOOLS.map((tool, index) => {
      const made = choice("tool", tool, this.#meaningOf(tool), tool);
      made.title = `${tool} (${index + 1})`;
      return made;
    });
    box("tools").replaceChildren(...tools);
    this.#listed = "";
    this.#choose(this.#tool);
  }

  #choose(tool: Tool): void {
    this.#tool = tool;
    selectRadio("tool", tool);
    this.#showSettings();
  }

  #variant(): "key" | "portal" | "arrow" | undefined {
    const tool = this.#tool;
    if (tool === "Key" || tool === "Lock") return "key";
    return tool === "Portal" ? "portal" : tool === "One-way" ? "arrow" : undefined;
  }

  #meaningOf(tool: Tool, { key, portal, arrow } = this.#variants): Meaning {
    const count = input("count").valueAsNumber;
    if (tool === "Terrain") return { cost: input("cost").valueAsNumber };
    if (tool === "Key") return { key };
    if (tool === "Lock")
      return count > 1 && input("count").validity.valid ? { lock: key, count } : { lock: key };
    if (tool === "One-way") return { one_way: arrow as Arrow };
    if (tool === "Portal") return { portal };
    return tool.toLowerCase() as Meaning;
  }

  /** A few usual values for the variant, with those that the level uses. */
  #valuesOf(variant: "key" | "portal" | "arrow"): readonly string[] {
    if (variant === "arrow") return ARROWS;
    const portals = () =>
      [...new Set(tilesOf(this.#drawing))].flatMap((tile) =>
        typeof tile !== "string" && "portal" in tile ? [tile.portal] : [],
      );
    const used = variant === "key" ? keyNamesOf(this.#drawing) : portals();
    const usual = Array.from(variant === "key" ? "abcdef" : "1234");
    return [...new Set([...usual, this.#variants[variant], ...used])].slice(0, MOST_CHOICES).sort();
  }

  #showSettings(): void {
    const [tool, variant] = [this.#tool, this.#variant()];
    const values = variant ? this.#valuesOf(variant) : [];
    // The list is replaced only when it differs, or the keyboard's focus would be lost.
    const listed = JSON.stringify([tool, values]);
    if (listed !== this.#listed) {
      const choices = values.map((value) =>
        choice(
          "variant",
          value,
          this.#meaningOf(tool, { key: value, portal: value, arrow: value }),
        ),
      );
      box("variants").replaceChildren(...choices);
      this.#listed = listed;
    }
    if (variant) selectRadio("variant", this.#variants[variant]);
    for (const setting of document.querySelectorAll<HTMLElement>("[data-tools]")) {
      setting.hidden = !setting.dataset.tools!.split(" ").includes(tool);
    }
    input("consumable").checked = this.#drawing.consumable.includes(this.#variants.key);
    box("cost-shown").textContent = input("cost").value;
    box("tool-hint").textContent = HINTS[tool];
  }
}
