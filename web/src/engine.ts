// Loads the WebAssembly module.
import { inflateSync } from "fflate";

import { Instance } from "./instance.js";

/** The module, deflated and in base64. tools/bundle.js puts it here. */
declare const PACKED_ENGINE: string;

const RETIRING_BYTES = 64 << 20;

function compile(): WebAssembly.Module {
  const text = atob(PACKED_ENGINE);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new WebAssembly.Module(inflateSync(bytes));
}

const compiled = compile();

/**
 * An instance of the engine.
 *
 * A grid is deleted some time after it becomes garbage, but never within one turn of the event
 * loop, and a WebAssembly memory never shrinks. So an engine that has grown large is given no new
 * work: it lives on for its own grids, and the garbage collector takes it whole after the last.
 */
export class Engine extends Instance {
  static #current: Engine | undefined;

  /** The engine for a new grid, or for a search on a level. */
  static get current(): Engine {
    return (Engine.#current ??= new Engine());
  }

  /** Deletes the grid at an address once its owner is garbage. */
  readonly grids = new FinalizationRegistry<number>((address) => {
    this.call("deleteGrid", [address]);
  });

  private constructor() {
    super(compiled);
  }

  protected override onGrowth(): void {
    const isLarge = this.memory.buffer.byteLength > RETIRING_BYTES;
    if (isLarge && Engine.#current === this) Engine.#current = undefined;
  }
}
