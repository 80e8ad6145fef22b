// The two cards that say what `solve` and `check` found.
import type { Progress, Report, StoppedBy } from "leewave";

import { colourOfName } from "../board/colours.ts";
import { box, element, formatNumber, sentence } from "../dom.ts";
import type { Answer } from "../engine/messages.ts";

type Tone = "good" | "bad" | "unsure" | "idle";
/** Whether more may yet be found, and if not, why not. */
type State = "searching" | "stopped" | "done";

const MOST_KEYS = 60;
const MOST_GUESSES = 5;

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
  const items = notes.map((note) => element("li", {}, sentence(note)));
  box("notes").replaceChildren(...items);
}

/** Why a search has not come to its end. */
function whyUnfinished(state: State, stoppedBy: StoppedBy | undefined): string {
  if (state === "searching") return "goes on";
  return state === "stopped" ? "was stopped" : `ran out of ${stoppedBy ?? "time"}`;
}

function showRoute({ route, milliseconds, waves }: Answer, state: State): void {
  const why = whyUnfinished(route?.stoppedBy ? "done" : state, route?.stoppedBy);
  if (!route || route.status === "unknown") {
    showCard("route", "unsure", "Not known", `The search ${why}, and has found no route.`);
  } else if (route.status === "optimal") {
    const time = milliseconds < 1 ? "under 1 ms" : `${formatNumber(Math.round(milliseconds))} ms`;
    const detail = `${counted(route.steps.length, "step")}, proved the cheapest in ${time}.`;
    showCard("route", "good", `Cost ${formatNumber(route.cost!)}`, detail);
  } else if (route.status === "feasible") {
    const bound = `No route costs less than ${formatNumber(route.lowerBound!)}.`;
    const detail = `The best so far: the search ${why}. ${bound}`;
    showCard("route", "unsure", `Cost ${formatNumber(route.cost!)}`, detail);
  } else {
    const detail = waves.length > 0 ? "The wave shows all that a player might reach." : "";
    showCard("route", "bad", "No route", detail);
  }
  showKeys("route-keys", route?.keys ?? []);
}

function showReport(report: Report, state: State, guesses: readonly string[]): void {
  const [reason = report.summary, ...otherReasons] = report.reasons;
  if (report.status === "passed" && guesses.length > 0) {
    const named =
      guesses.slice(0, MOST_GUESSES).join(", ") +
      (guesses.length > MOST_GUESSES ? " and more" : "");
    const detail = `It passes as drawn, but that rests on a guess about ${named}. Open the map with a legend that settles it.`;
    showCard("check", "unsure", "Not known", detail);
  } else if (report.status === "passed" && report.allowsSoftlocks) {
    showCard("check", "good", "Solvable", "Softlocks are allowed, so none was looked for.");
  } else if (report.status === "passed") {
    showCard("check", "good", "No softlock", "Whatever a player does, the level can still be won.");
  } else if (report.softlock) {
    showCard("check", "bad", "Softlock", sentence(report.softlock.reason));
  } else if (report.status === "unsolvable") {
    showCard("check", "bad", "Unsolvable", sentence(reason));
  } else {
    const why = whyUnfinished(state, report.stoppedBy);
    showCard("check", "unsure", "Not known", `The check ${why}, and has found no fault.`);
  }
  box("replay").hidden = !report.softlock;
  showKeys("required-keys", report.requiredKeys);
  showNotes(report.status === "unsolvable" ? otherReasons : report.warnings);
}

export function showAnswer(answer: Answer, state: State, guesses: readonly string[]): void {
  showRoute(answer, state);
  showReport(answer.report, state, guesses);
}

/** For a drawing that has no answer, and why. */
export function showNoAnswer(headline: string, detail: string, checkHeadline: string): void {
  showCard("route", "idle", headline, detail);
  showCard("check", "idle", checkHeadline, "");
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
