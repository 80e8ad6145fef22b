// The page's side of the workers.
import { toForm, type Drawing } from "../drawing.ts";
import { withoutCapitals } from "../edits.ts";
import type { Reply, Request } from "./messages.ts";

/** How long a search that is out of date may go on. Ending it means starting another worker. */
const PATIENCE_MS = 150;

function startWorker(onReply: (reply: Reply) => void): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    onReply(data);
  };
  worker.onerror = () => {
    onReply({ type: "error", message: "the engine did not start; it needs WebAssembly with SIMD" });
  };
  return worker;
}

/** Reads and writes levels, in a worker that no search holds up. */
export class LevelFiles {
  readonly #waiting: ((reply: Reply) => void)[] = [];
  readonly #worker = startWorker((reply) => this.#waiting.shift()?.(reply));

  async read(text: string): Promise<Drawing> {
    return (await this.#ask<"drawing">({ type: "read", text })).drawing;
  }

  async write(drawing: Drawing): Promise<string> {
    return (await this.#ask<"text">({ type: "write", form: toForm(drawing) })).text;
  }

  async #ask<Type extends Reply["type"]>(request: Request): Promise<Reply & { type: Type }> {
    this.#worker.postMessage(request);
    const reply = await new Promise<Reply>((resolve) => this.#waiting.push(resolve));
    if (reply.type === "error") throw new Error(reply.message);
    return reply as Reply & { type: Type };
  }
}

/** Solves and checks the latest drawing. Replies about an earlier one are dropped. */
export class Analyst {
  #worker = this.#start();
  #isBusy = false;
  #next: Drawing | undefined;
  #impatience: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onReply: (reply: Reply) => void) {}

  analyse(drawing: Drawing): void {
    this.#next = drawing;
    if (!this.#isBusy) {
      this.#sendNext();
      return;
    }
    this.#impatience ??= setTimeout(() => {
      this.#restart();
    }, PATIENCE_MS);
  }

  stop(): void {
    this.#next = undefined;
    if (this.#isBusy) this.#restart();
  }

  #start(): Worker {
    const worker = startWorker((reply) => {
      if (worker !== this.#worker) return;
      if (!this.#next) this.onReply(reply);
      if (!reply.more) this.#sendNext();
    });
    return worker;
  }

  #restart(): void {
    this.#worker.terminate();
    this.#worker = this.#start();
    this.#sendNext();
  }

  #sendNext(): void {
    clearTimeout(this.#impatience);
    const drawing = this.#next;
    this.#impatience = this.#next = undefined;
    this.#isBusy = drawing !== undefined;
    if (!drawing) return;
    const [form, { allowSoftlocks }] = [toForm(withoutCapitals(drawing)), drawing];
    const request: Request = { type: "analyse", form, allowSoftlocks };
    this.#worker.postMessage(request);
  }
}
