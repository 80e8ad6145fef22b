// Loads the WebAssembly module and calls into it. The other side of this is bindings/host.hpp.
import { inflateSync } from "fflate";

import { LeewaveError } from "./errors.js";
import type { Callbacks, Cell } from "./types.js";

/** The module, deflated and in base64. tools/bundle.js puts it here. */
declare const PACKED_ENGINE: string;

/** The kinds of typed array, numbered as in bindings/host.hpp. */
export const ELEMENTS = [Uint8Array, Int32Array, Float32Array, Float64Array] as const;
export type EngineArray = Uint8Array | Int32Array | Float32Array | Float64Array;
export type Argument = number | boolean | string | EngineArray | undefined;

/** What a call may be given beside its arguments. */
export interface CallOptions extends Callbacks {
  /** Takes the array that the call gives, in place of a new one. */
  out?: EngineArray | undefined;
}

/** One call under way. Calls nest when a callback uses the library. */
interface Call {
  args: Argument[];
  next: number;
  options: CallOptions;
  results: unknown[];
  failure: { error: unknown } | undefined;
}

const NO_OPTIONS: CallOptions = {};
const NO_CALL: Call = { args: [], next: 0, options: NO_OPTIONS, results: [], failure: undefined };
const RETIRING_BYTES = 64 << 20;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function compile(): WebAssembly.Module {
  const text = atob(PACKED_ENGINE);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new WebAssembly.Module(inflateSync(bytes));
}

const compiled = compile();

/**
 * An instance of the module, with a memory of its own.
 *
 * A grid is deleted some time after it becomes garbage, but never within one turn of the event
 * loop, and a WebAssembly memory never shrinks. So an engine that has grown large is given no new
 * work: it lives on for its own grids, and the garbage collector takes it whole after the last.
 */
export class Engine {
  static #current: Engine | undefined;

  /** The engine for a new grid, or for a search on a level. */
  static get current(): Engine {
    if (!Engine.#current || Engine.#current.#isLarge()) Engine.#current = new Engine();
    return Engine.#current;
  }

  /** Deletes the grid at an address once its owner is garbage. */
  readonly grids = new FinalizationRegistry<number>((address) => {
    this.call("deleteGrid", [address]);
  });

  readonly #exports: Record<string, () => void>;
  readonly #memory: WebAssembly.Memory;
  #bytes = new Uint8Array();
  #words = new Int32Array();
  #call = NO_CALL;

  private constructor() {
    const { exports } = new WebAssembly.Instance(compiled, this.#imports());
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#exports = exports as Record<string, () => void>;
    this.#refreshViews();
    this.#exports._initialize!();
  }

  /** Calls an exported function, and returns what it gave. `Results` is taken on trust. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  call<Results extends unknown[]>(name: string, args: Argument[], options = NO_OPTIONS): Results {
    const outer = this.#call;
    const call: Call = { args, next: 0, options, results: [], failure: undefined };
    this.#call = call;
    try {
      this.#exports[name]!();
    } finally {
      this.#call = outer;
      if (Engine.#current === this && this.#isLarge()) Engine.#current = undefined;
    }
    if (call.failure) throw call.failure.error;
    return call.results as Results;
  }

  #isLarge(): boolean {
    return this.#bytes.length > RETIRING_BYTES;
  }

  #refreshViews(): void {
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#words = new Int32Array(this.#memory.buffer);
  }

  #text(address: number, size: number): string {
    return decoder.decode(this.#bytes.subarray(address, address + size));
  }

  /** The next argument, with a string turned into its bytes. */
  #nextArray(): EngineArray {
    const { args, next } = this.#call;
    const value = args[next];
    return typeof value === "string"
      ? (args[next] = encoder.encode(value))
      : (value as EngineArray);
  }

  /** An exception must not pass through C++, so it waits until the search has wound down. */
  #callBack(callback: (options: CallOptions) => unknown): boolean {
    const call = this.#call;
    try {
      return call.failure !== undefined || Boolean(callback(call.options));
    } catch (error) {
      call.failure = { error };
      return true;
    }
  }

  #hostImports(): WebAssembly.ModuleImports {
    return {
      skipAbsent: () => {
        const absent = this.#call.args[this.#call.next] === undefined;
        if (absent) this.#call.next++;
        return absent;
      },
      nextSize: () => this.#nextArray().byteLength,
      nextElement: () => elementOf(this.#nextArray()),
      takeBytes: (address: number) => {
        const array = this.#nextArray();
        this.#call.next++;
        if (array instanceof Int32Array) this.#words.set(array, address / 4);
        else this.#bytes.set(bytesOf(array), address);
      },
      takeNumber: () => this.#call.args[this.#call.next++],

      giveNumber: (number: number) => this.#call.results.push(number),
      giveText: (address: number, size: number) =>
        this.#call.results.push(this.#text(address, size)),
      giveCells: (address: number, count: number) => {
        const words = this.#words;
        const cells = new Array<Cell>(count);
        for (let i = 0, at = address >> 2; i < count; i++, at += 2) {
          cells[i] = [words[at]!, words[at + 1]!];
        }
        this.#call.results.push(cells);
      },
      giveArray: (element: 0 | 1 | 2 | 3, address: number, size: number) => {
        const Kind = ELEMENTS[element];
        const out = this.#call.options.out ?? new Kind(size / Kind.BYTES_PER_ELEMENT);
        bytesOf(out).set(this.#bytes.subarray(address, address + size));
        this.#call.results.push(out);
      },
      giveError: (address: number, size: number, isBadInput: number) => {
        const Kind = isBadInput ? LeewaveError : RangeError;
        this.#call.failure ??= { error: new Kind(this.#text(address, size)) };
      },

      progress: (seconds: number, cost: number, lowerBound: number, states: number) =>
        this.#callBack(({ progress }) =>
          progress?.({ seconds, cost: cost < Infinity ? cost : null, lowerBound, states }),
        ),
      cancelled: () => this.#callBack(({ cancelled }) => cancelled?.()),
    };
  }

  /** All that the C library wants of a system is a clock, and an empty environment. */
  #imports(): WebAssembly.Imports {
    const imports: WebAssembly.Imports = {
      host: this.#hostImports(),
      env: {
        emscripten_notify_memory_growth: () => {
          this.#refreshViews();
        },
      },
      wasi_snapshot_preview1: {
        clock_time_get: (_clock: number, _precision: bigint, address: number) => {
          const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
          new DataView(this.#memory.buffer).setBigUint64(address, nanoseconds, true);
          return 0;
        },
        environ_sizes_get: (count: number, size: number) => {
          this.#words[count >> 2] = this.#words[size >> 2] = 0;
          return 0;
        },
        environ_get: () => 0,
      },
    };
    // The rest serve the library's own fatal errors, and differ between releases of Emscripten.
    for (const { module, name } of WebAssembly.Module.imports(compiled)) {
      (imports[module] ??= {})[name] ??= () => {
        throw new Error(`Leewave's engine failed, and called ${name}`);
      };
    }
    return imports;
  }
}

/** The array's index in ELEMENTS, or -1. This goes by name, to work across realms too. */
export function elementOf(array: ArrayLike<unknown>): number {
  const name = (array as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  return ELEMENTS.findIndex((Kind) => Kind.name === name);
}

function bytesOf(array: EngineArray): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}
