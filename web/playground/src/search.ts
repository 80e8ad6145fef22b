// Keeps the verdicts and the player true to the drawing, while the engine works on it.
import { button, sentence } from "./dom.ts";
import { tilesUsedIn, type Drawing } from "./drawing.ts";
import { Analyst } from "./engine/client.ts";
import type { Answer, Reply } from "./engine/messages.ts";
import { kindOf } from "./meanings.ts";
import type { Player } from "./panels/player.ts";
import { showAnswer, showNoAnswer, showSearching } from "./panels/verdicts.ts";

/** After an edit, the last answer stays for this long, so that a quick search causes no flicker. */
const LINGER_MS = 250;

/** Why there is nothing to search for, in the words of the page. */
function whatIsMissing(drawing: Drawing): string | undefined {
  const kinds = new Set(tilesUsedIn(drawing).map(kindOf));
  const { goal } = drawing;
  if (!kinds.has("start")) return "There is no start. Place one with the Start brush.";
  if (!kinds.has("exit") && goal?.includes("exit")) {
    return "The goal needs an exit. Paint one with the Exit brush, or choose another Goal.";
  }
  if (!kinds.has("key") && goal?.includes("keys")) {
    return "The goal needs a key. Paint one with the Key brush, or choose another Goal.";
  }
  if (kinds.has("exit") || kinds.has("key")) return undefined;
  return "There is nothing to reach. Paint something with the Exit brush or the Key brush.";
}

/** The cure for an object on a door or a wall is another here than in a file. */
const inPageWords = (message: string) =>
  message.replace(/; move one of them or.*first/, "; paint over that cell with any other brush");

export class Search {
  readonly #analyst = new Analyst((reply) => {
    this.#receive(reply);
  });
  /** The best that is known about the present drawing. */
  #answer: Answer | undefined;
  #guesses: readonly string[] = [];
  #lingering: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly player: Player) {
    button("stop").onclick = () => {
      this.#analyst.stop();
      showSearching(false);
      if (this.#answer) showAnswer(this.#answer, "stopped", this.#guesses);
      else this.#showNoAnswer("Stopped", "Any edit starts the search again.");
    };
  }

  /** With any `guesses`, the drawing may fail, but does not pass. */
  start(drawing: Drawing, guesses: readonly string[]): void {
    this.#guesses = guesses;
    this.#answer = undefined;
    const missing = whatIsMissing(drawing);
    showSearching(!missing);
    if (missing) {
      this.#analyst.stop();
      this.#showNoAnswer("No route yet", missing, "Nothing to check");
      return;
    }
    this.#lingering ??= setTimeout(() => {
      this.forget();
    }, LINGER_MS);
    this.#analyst.analyse(drawing);
  }

  /** Takes the last answer off the page. */
  forget(): void {
    this.#showNoAnswer("", "");
  }

  #receive(reply: Reply): void {
    if (reply.type === "error") {
      this.#showNoAnswer("No answer", sentence(inPageWords(reply.message)));
    } else if (reply.type === "answer") {
      this.#stopLingering();
      this.#answer = reply.answer;
      showAnswer(reply.answer, reply.more ? "searching" : "done", this.#guesses);
      this.player.setAnswer(reply.answer);
    }
    showSearching(reply.more ?? false, reply.type === "progress" ? reply.progress : undefined);
  }

  #showNoAnswer(headline: string, detail: string, checkHeadline = headline): void {
    this.#stopLingering();
    showNoAnswer(headline, detail, checkHeadline);
    this.player.setAnswer(undefined);
  }

  #stopLingering(): void {
    clearTimeout(this.#lingering);
    this.#lingering = undefined;
  }
}
