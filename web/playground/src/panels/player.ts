import type { CellLike } from "leewave";

import type { Scene } from "../board/board.ts";
import { box, button, formatNumber, input, onRadio, radios, selectRadio } from "../dom.ts";
import type { Answer } from "../engine/messages.ts";

export type View = "route" | "wave" | "softlock";

/** A playback goes this many steps a second, or faster to end within the given time. */
const STEPS_PER_SECOND = { route: 12, wave: 14, softlock: 7 };
const LONGEST_SECONDS = 14;

function lengthOf({ route, report, waves }: Answer, view: View): number {
  if (view === "wave") return waves.reduce((sum, wave) => sum + wave.length, 0);
  return (view === "route" ? route : report.softlock)?.steps.length ?? 0;
}

function sceneOf(answer: Answer, view: View, time: number): Scene {
  const { starts, report, waves, changes, flagsOn } = answer;
  const route = answer.route ?? { steps: [], pickups: [] };
  const isOver = time >= lengthOf(answer, view);
  const losing = report.softlock?.steps ?? [];
  const lostAt = losing.at(-1)?.slice(1) as CellLike | undefined;
  const unreachable = [...report.unreachableKeys, ...report.unreachableExits];
  const scene: Scene = {
    starts,
    steps: route.steps,
    changes: changes.route,
    flagsOn,
    time,
    atRest: isOver,
    isLosing: false,
    stops: [],
    unreachable,
  };

  if (view === "softlock") {
    return {
      ...scene,
      steps: losing,
      changes: changes.softlock,
      atRest: false,
      isLosing: true,
      lostAt: isOver ? lostAt : undefined,
    };
  }
  if (view === "route") {
    const stops = route.pickups.length > 1 ? route.pickups.map(({ cell }) => cell) : [];
    return isOver ? { ...scene, stops, lostAt } : scene;
  }
  let [index, distance] = [0, time];
  while (index < waves.length - 1 && distance > waves[index]!.length) {
    distance -= waves[index++]!.length;
  }
  const wave = waves[index];
  if (!wave) return scene;
  return {
    ...scene,
    time: isOver ? route.steps.length : wave.stepsBefore,
    wave: { wave, distance },
  };
}

/** Plays or scrubs the route, the wave or the softlock. At rest, it shows how each one ends. */
export class Player {
  #answer: Answer | undefined;
  #wanted: View = "route";
  #time = Infinity;
  #frame = 0;

  constructor(private readonly onScene: (scene: Scene | undefined) => void) {
    onRadio("view", (view) => {
      this.play(view as View);
    });
    button("play").addEventListener("click", () => {
      if (this.#frame) this.#seek(this.#time);
      else this.#run(this.#time < this.#length ? this.#time : 0);
    });
    input("scrub").addEventListener("input", () => {
      this.#seek(input("scrub").valueAsNumber);
    });
  }

  setAnswer(answer: Answer | undefined): void {
    this.#answer = answer;
    this.#seek(Infinity);
  }

  /** The view to show whenever the answer has one. */
  prefer(view: View): void {
    this.#wanted = view;
  }

  play(view: View): void {
    this.#wanted = view;
    this.#run(0);
  }

  #has(view: View): boolean {
    return this.#answer !== undefined && lengthOf(this.#answer, view) > 0;
  }

  get #view(): View {
    return [this.#wanted, "route" as const].find((view) => this.#has(view)) ?? "wave";
  }

  get #length(): number {
    return this.#answer ? lengthOf(this.#answer, this.#view) : 0;
  }

  #seek(time: number): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#show(time);
  }

  #run(from: number): void {
    cancelAnimationFrame(this.#frame);
    const speed = Math.max(STEPS_PER_SECOND[this.#view], this.#length / LONGEST_SECONDS);
    const began = performance.now();
    const advance = () => {
      const time = from + (speed * (performance.now() - began)) / 1000;
      this.#frame = time < this.#length ? requestAnimationFrame(advance) : 0;
      this.#show(time);
    };
    advance();
  }

  #show(wantedTime: number): void {
    const [view, length] = [this.#view, this.#length];
    const time = (this.#time = Math.min(wantedTime, length));
    for (const radio of radios("view")) radio.disabled = !this.#has(radio.value as View);
    selectRadio("view", length > 0 ? view : "");

    const [play, scrub] = [button("play"), input("scrub")];
    play.disabled = scrub.disabled = length === 0;
    play.ariaLabel = play.title = this.#frame ? "Pause" : "Play";
    scrub.max = String(Math.ceil(length));
    scrub.valueAsNumber = time < length ? Math.floor(time) : Math.ceil(length);
    const position = `${formatNumber(time < length ? Math.floor(time) : length)} / ${formatNumber(length)}`;
    box("position").textContent = length > 0 ? position : "";
    this.onScene(this.#answer && sceneOf(this.#answer, view, time));
  }
}
