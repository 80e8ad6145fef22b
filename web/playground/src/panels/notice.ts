import { box, button } from "../dom.ts";

const BRIEF_MS = 3000;
let fading: ReturnType<typeof setTimeout> | undefined;

/** News passes by itself, and the others stay until they are closed. */
export function notify(tone: "news" | "waiting" | "error", message: string): void {
  clearTimeout(fading);
  box("notice").dataset.tone = tone;
  box("notice-text").textContent = message;
  box("notice").hidden = false;
  button("notice-close").onclick = clearNotice;
  if (tone === "news") fading = setTimeout(clearNotice, BRIEF_MS);
}

export function clearNotice(): void {
  box("notice").hidden = true;
}
