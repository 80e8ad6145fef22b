// The two cards that say what `solve` and `check` found.
import type { Progress, Report, Route } from "leewave";

import { colourOfName } from "../board/colours.ts";
import { box, element, formatNumber, sentence } from "../dom.ts";
import type { Answer } from "../engine/messages.ts";

type Tone = "good" | "bad" | "unsure" | "idle";

const MOST_KEYS = 60;
const MOST_NOTES = 4;

const counted = (count: number, noun: string) =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

function showCard(card: "route" | "check", tone: Tone, headline: string, detail: string): void {
  box(`${card}-card`).dataset.tone = tone;
  box(`${card}-headline`).textContent = headline;
  box(`${card}-detail`).textContent = detail;
}

function showKeys(id: string, names: readonly string[]): void {
  const chips = names.slice(0, MOST_KEYS).map((name) => {
    const chip = element("li", { title: name }, name);
    chip.style.background = colourOfName(name);
    return chip;
  });
  if (names.length > MOST_KEYS) chips.push(element("li", {}, `+${names.length - MOST_KEYS}`));
  box(id).replaceChildren(...chips);
  box(id).parentElement!.hidden = names.length === 0;
}

function showNotes(notes: readonly string[]): void {
  const items = notes.slice(0, MOST_NOTES).map((note) => element("li", {}, sentence(note)));
  box("notes").replaceChildren(...items);
}

function showRoute(route: Route, milliseconds: number): void {
  const { status, cost, lowerBound, steps } = route;
  if (status === "optimal") {
    const time = milliseconds < 1 ? "under 1 ms" : `${formatNumber(Math.round(milliseconds))} ms`;
    const detail = `${counted(steps.length, "step")}, proved the cheapest in ${time}.`;
    showCard("route", "good", `Cost ${formatNumber(cost!)}`, detail);
  } else if (status === "feasible") {
    const detail = `Not proved the cheapest. No route costs less than ${formatNumber(lowerBound!)}.`;
    showCard("route", "unsure", `Cost ${formatNumber(cost!)}`, detail);
  } else if (status === "unsolvable") {
    showCard("route", "bad", "No route", "The wave shows how far a player gets.");
  } else {
    showCard("route", "unsure", "Not known", "The search has found no route so far.");
  }
  showKeys("route-keys", route.keys);
}

function showReport(report: Report): void {
  const [reason = report.summary, ...otherReasons] = report.reasons;
  if (report.status === "passed") {
    showCard("check", "good", "No softlock", "Whatever a player does, the level can still be won.");
  } else if (report.softlock) {
    showCard("check", "bad", "Softlock", sentence(report.softlock.reason));
  } else if (report.status === "unsolvable") {
    showCard("check", "bad", "Unsolvable", sentence(reason));
  } else {
    showCard("check", "unsure", "Not known", "The check has found no fault so far.");
  }
  box("replay").hidden = !report.softlock;
  showKeys("required-keys", report.requiredKeys);
  showNotes(report.status === "unsolvable" ? otherReasons : report.warnings);
}

export function showAnswer({ route, report, milliseconds }: Answer): void {
  showRoute(route, milliseconds);
  showReport(report);
}

/** For a drawing that has no answer, and why. */
export function showNoAnswer(headline: string, message: string): void {
  showCard("route", "idle", headline, sentence(message));
  showCard("check", "idle", "Nothing to check", "");
  showKeys("route-keys", []);
  showKeys("required-keys", []);
  showNotes([]);
  box("replay").hidden = true;
}

export function showSearching(isSearching: boolean, progress?: Progress): void {
  box("verdicts").ariaBusy = String(isSearching);
  box("progress").textContent = progress
    ? `${progress.seconds.toFixed(0)} s, ${counted(progress.states, "state")}`
    : "";
}
