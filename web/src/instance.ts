// A running WebAssembly module whose exports are written with bindings/host.hpp.
import { Call, elementOf, type Argument, type CallOptions } from "./call.js";
import { LeewaveError } from "./errors.js";
import { MemoryView } from "./memory.js";

/** It has a memory of its own. */
export class Instance {
  /** @internal The package's types must do without those of the DOM, which has WebAssembly's. */
  protected readonly memory: WebAssembly.Memory;
  readonly #exports: Record<string, () => void>;
  #view: MemoryView;
  #call = new Call([], undefined);

  /** @internal `more` is what the module imports beyond the host of bindings/host.hpp. */
  constructor(compiled: WebAssembly.Module, more: WebAssembly.Imports = {}) {
    const { exports } = new WebAssembly.Instance(compiled, this.#imports(compiled, more));
    this.memory = exports.memory as WebAssembly.Memory;
    this.#exports = exports as Record<string, () => void>;
    this.#view = new MemoryView(this.memory.buffer);
    this.#exports._initialize!();
  }

  /** Calls an exported function, and returns what it gave. `Results` is taken on trust. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  call<Results extends unknown[]>(name: string, args: Argument[], options?: CallOptions): Results {
    const outer = this.#call;
    const call = (this.#call = new Call(args, options));
    try {
      this.#exports[name]!();
    } finally {
      this.#call = outer;
    }
    if (call.failure) throw call.failure.error;
    return call.results as Results;
  }

  protected onGrowth?(): void;

  /** What bindings/host.hpp declares. */
  #hostImports(): WebAssembly.ModuleImports {
    const give = (result: unknown) => this.#call.results.push(result);
    return {
      skipAbsent: () => this.#call.skipAbsent(),
      skip: (count: number) => {
        while (count-- > 0) this.#call.take();
      },
      nextSize: () => {
        const array = this.#call.peekArray();
        return Array.isArray(array) ? 4 * array.length : array.byteLength;
      },
      nextElement: () => elementOf(this.#call.peekArray()),
      takeBytes: (address: number) => {
        this.#view.write(address, this.#call.peekArray());
        this.#call.take();
      },
      takeNumber: () => this.#call.take(),

      giveNumber: give,
      giveText: (address: number, size: number) => give(this.#view.text(address, size)),
      giveCells: (address: number, count: number) => give(this.#view.cells(address, count)),
      giveSteps: (address: number, count: number) => give(this.#view.steps(address, count)),
      giveArray: (element: number, address: number, size: number) =>
        give(this.#view.array(element, address, size, this.#call.options?.out)),
      giveError: (address: number, size: number, isBadInput: number) => {
        const Kind = isBadInput ? LeewaveError : RangeError;
        this.#call.failure ??= { error: new Kind(this.#view.text(address, size)) };
      },

      progress: (seconds: number, cost: number, lowerBound: number, states: number) =>
        this.#call.callBack(({ progress }) =>
          progress?.({ seconds, cost: cost < Infinity ? cost : null, lowerBound, states }),
        ),
      onShare: (done: number) => this.#call.callBack(({ onShare }) => onShare?.(done)),
      onRoute: () => {
        const results = this.#call.results.splice(0);
        this.#call.callBack(({ onRoute }) => onRoute?.(results));
      },
      cancelled: () => this.#call.callBack(({ cancelled }) => cancelled?.()),
    };
  }

  /** All that the C library wants of a system is a clock, and an empty environment. */
  #imports(compiled: WebAssembly.Module, more: WebAssembly.Imports): WebAssembly.Imports {
    const imports: WebAssembly.Imports = {
      ...more,
      host: this.#hostImports(),
      env: {
        emscripten_notify_memory_growth: () => {
          this.#view = new MemoryView(this.memory.buffer);
          this.onGrowth?.();
        },
      },
      wasi_snapshot_preview1: {
        clock_time_get: (_clock: number, _precision: bigint, address: number) => {
          const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
          new DataView(this.memory.buffer).setBigUint64(address, nanoseconds, true);
          return 0;
        },
        environ_sizes_get: (count: number, size: number) => {
          for (const address of [count, size]) this.#view.write(address, [0]);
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
