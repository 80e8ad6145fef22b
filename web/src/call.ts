// One call into the engine: the arguments that it takes, and the results that it gives. The other
// side of this is bindings/host.hpp.
import type { Callbacks } from "./types.js";

/** The kinds of typed array, numbered as in bindings/host.hpp. */
export const ELEMENTS = [Uint8Array, Int32Array, Float32Array, Float64Array] as const;
export type EngineArray = Uint8Array | Int32Array | Float32Array | Float64Array;
/** Reaches the engine as an Int32Array would, which takes longer to make than a short search. */
export type Integers = number[];
export type Argument = number | boolean | string | EngineArray | Integers | undefined;

/** What a call may be given beside its arguments. */
export interface CallOptions extends Callbacks {
  /** Takes the array that the call gives, in place of a new one. */
  out?: EngineArray | undefined;
  /** Takes the share of a batch that is done. */
  onShare?: ((done: number) => void) | undefined;
  /** Takes the results that describe a route, while the search goes on. */
  onRoute?: ((results: unknown[]) => void) | undefined;
}

const ELEMENT_NAMES: (string | undefined)[] = ELEMENTS.map((Kind) => Kind.name);
const encoder = new TextEncoder();

/** The array's index in ELEMENTS, or -1. This goes by name, to work across realms too. */
export function elementOf(array: ArrayLike<unknown>): number {
  return ELEMENT_NAMES.indexOf((array as { [Symbol.toStringTag]?: string })[Symbol.toStringTag]);
}

/** Calls nest when a callback uses the library. */
export class Call {
  readonly results: unknown[] = [];
  failure: { error: unknown } | undefined;
  #next = 0;

  constructor(
    readonly args: Argument[],
    readonly options: CallOptions | undefined,
  ) {}

  take(): Argument {
    return this.args[this.#next++];
  }

  skipAbsent(): boolean {
    const absent = this.args[this.#next] === undefined;
    if (absent) this.#next++;
    return absent;
  }

  /** The next argument, with a string turned into its bytes. */
  peekArray(): EngineArray | Integers {
    const value = this.args[this.#next];
    if (typeof value !== "string") return value as EngineArray | Integers;
    return (this.args[this.#next] = encoder.encode(value));
  }

  /** An exception must not pass through C++, so it waits until the search has wound down. */
  callBack(callback: (options: CallOptions) => unknown): boolean {
    try {
      return this.failure !== undefined || Boolean(callback(this.options ?? {}));
    } catch (error) {
      this.failure = { error };
      return true;
    }
  }
}
