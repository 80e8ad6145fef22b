// The settings that belong to the whole level: its moves, its goal and its size.
import type { Goal } from "leewave";

import { byId, input, onRadio, selectRadio } from "../dom.ts";
import { heightOf, MAX_SIDE, resize, widthOf, type Drawing } from "../drawing.ts";

const goal = () => byId("goal", HTMLSelectElement);

export function watchRules(edit: (change: (drawing: Drawing) => Drawing) => void): void {
  onRadio("moves", (value) => {
    edit((drawing) => ({ ...drawing, moves: value === "8" ? 8 : 4 }));
  });
  goal().addEventListener("change", () => {
    edit((drawing) => ({ ...drawing, goal: (goal().value || undefined) as Goal | undefined }));
  });
  const [rows, cols] = [input("rows"), input("cols")];
  for (const side of [rows, cols]) {
    side.max = String(MAX_SIDE);
    side.addEventListener("change", () => {
      if (!rows.reportValidity() || !cols.reportValidity()) return;
      edit((drawing) => resize(drawing, rows.valueAsNumber, cols.valueAsNumber));
    });
  }
}

export function showRules(drawing: Drawing): void {
  selectRadio("moves", String(drawing.moves));
  goal().value = drawing.goal ?? "";
  input("rows").valueAsNumber = heightOf(drawing);
  input("cols").valueAsNumber = widthOf(drawing);
}
