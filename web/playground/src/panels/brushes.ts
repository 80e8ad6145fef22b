import type { Arrow } from "leewave";

import { readColours } from "../board/colours.ts";
import type { Brush } from "../board/stroke.ts";
import { drawStill } from "../board/tiles.ts";
import { box, element, input, isTyping, onRadio, problemWith, selectRadio } from "../dom.ts";
import { keyNamesOf, tilesOf } from "../drawing.ts";
import type { History } from "../history.ts";
import { describeTile, type Tile } from "../meanings.ts";
import { notify } from "./notice.ts";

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
  Wall: "Blocks the way.",
  Floor: "Erases what is in a cell.",
  Terrain: "Floor that costs more to enter.",
  Key: "Opens the locks of the same name.",
  Lock: "Entered only while holding its key.",
  "One-way": "No step may go against the arrow.",
  Portal: "Portals of one name are a step apart.",
  Start: "Moves the nearest start.",
  Exit: "Reaching any exit wins the level.",
};
const ARROWS: readonly Arrow[] = ["left", "up", "down", "right"];
const ICON_PIXELS = 72;
const MOST_CHOICES = 60;

/** A radio button that shows a tile. */
function choice(group: string, value: string, tile: Tile, caption?: string): HTMLElement {
  const icon = element("canvas");
  drawStill(icon, [tile], 1, ICON_PIXELS, readColours());
  const name = caption ?? describeTile(tile);
  const radio = element("input", { type: "radio", name: group, value, ariaLabel: name });
  return element("label", { className: "choice", title: name }, radio, icon, caption ?? "");
}

/** The brushes, and the settings of the chosen one. */
export class Brushes {
  #tool: Tool = "Wall";
  #listed = "";
  readonly #variants = { key: "a", portal: "1", arrow: "right" };

  constructor(private readonly history: History) {
    onRadio("tool", (tool) => {
      this.#choose(tool as Tool);
    });
    onRadio("variant", (value) => {
      this.#variants[this.#variant()!] = value;
      this.showSettings();
    });
    for (const field of [input("cost"), input("count")]) {
      field.addEventListener("input", this.showSettings.bind(this));
    }
    input("consumable").addEventListener("change", () => {
      const { key } = this.#variants;
      const others = history.drawing.consumable.filter((name) => name !== key);
      history.edit({ consumable: input("consumable").checked ? [...others, key] : others });
    });
    document.addEventListener("keydown", (event) => {
      const tool = TOOLS[Number(event.key) - 1];
      if (tool && !isTyping(event) && !event.ctrlKey && !event.metaKey) this.#choose(tool);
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
    const movesStart = tool === "Start" && !input("more-agents").checked;
    const isDot = tool === "Key" || tool === "Portal" || tool === "Start";
    return { tile: this.#tileOf(tool), drag: movesStart ? "move" : isDot ? "dot" : "line" };
  }

  /** Draws the icons again, as after a change of theme. */
  refresh(): void {
    const tools = TOOLS.map((tool, index) => {
      const made = choice("tool", tool, this.#tileOf(tool), tool);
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
    this.showSettings();
  }

  #problem(): string | undefined {
    return this.#tool === "Lock" ? problemWith(input("count"), "Keys needed") : undefined;
  }

  #variant(): "key" | "portal" | "arrow" | undefined {
    const tool = this.#tool;
    if (tool === "Key" || tool === "Lock") return "key";
    return tool === "Portal" ? "portal" : tool === "One-way" ? "arrow" : undefined;
  }

  #tileOf(tool: Tool, { key, portal, arrow } = this.#variants): Tile {
    const count = input("count").valueAsNumber;
    if (tool === "Terrain") return { cost: input("cost").valueAsNumber };
    if (tool === "Key") return { key };
    if (tool === "Lock")
      return count > 1 && input("count").validity.valid ? { lock: key, count } : { lock: key };
    if (tool === "One-way") return { one_way: arrow as Arrow };
    if (tool === "Portal") return { portal };
    return tool.toLowerCase() as Tile;
  }

  /** A few usual values for the variant, with those that the level uses. */
  #valuesOf(variant: "key" | "portal" | "arrow"): readonly string[] {
    if (variant === "arrow") return ARROWS;
    const portals = () =>
      [...new Set(tilesOf(this.history.drawing))].flatMap((tile) =>
        typeof tile !== "string" && "portal" in tile ? [tile.portal] : [],
      );
    const used = variant === "key" ? keyNamesOf(this.history.drawing) : portals();
    const usual = Array.from(variant === "key" ? "abcdef" : "1234");
    return [...new Set([...usual, this.#variants[variant], ...used])];
  }

  showSettings(): void {
    const [tool, variant] = [this.#tool, this.#variant()];
    const all = variant ? this.#valuesOf(variant) : [];
    const values = all.slice(0, MOST_CHOICES);
    if (variant !== "arrow") values.sort();
    // The list is replaced only when it differs, or the keyboard's focus would be lost.
    const listed = JSON.stringify([tool, values]);
    if (listed !== this.#listed) {
      const choices = values.map((value) =>
        choice("variant", value, this.#tileOf(tool, { key: value, portal: value, arrow: value })),
      );
      box("variants").replaceChildren(...choices);
      this.#listed = listed;
    }
    if (variant) selectRadio("variant", this.#variants[variant]);
    for (const setting of document.querySelectorAll<HTMLElement>("[data-tools]")) {
      setting.hidden = !setting.dataset.tools!.split(" ").includes(tool);
    }
    input("consumable").checked = this.history.drawing.consumable.includes(this.#variants.key);
    box("cost-shown").textContent = input("cost").value;
    const leftOut = all.length - values.length;
    box("variants-left-out").textContent = leftOut > 0 ? `${leftOut} more are not listed.` : "";
    box("count-problem").textContent = this.#problem() ?? "";
    box("tool-hint").textContent = HINTS[tool];
  }
}
