// Moves values between JavaScript and the memory of one engine.
import { ELEMENTS, elementOf, type EngineArray, type Integers } from "./call.js";
import type { Cell, Step } from "./types.js";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Valid until the memory grows. An address or a size is in bytes. */
export class MemoryView {
  /** All of the memory, as each of ELEMENTS. */
  readonly #views: readonly [Uint8Array, Int32Array, Float32Array, Float64Array];

  constructor(buffer: ArrayBuffer) {
    this.#views = ELEMENTS.map((Kind) => new Kind(buffer)) as never;
  }

  write(address: number, array: EngineArray | Integers): void {
    if (Array.isArray(array)) {
      const words = this.#views[1];
      for (let i = 0; i < array.length; i++) words[(address >> 2) + i] = array[i]!;
    } else {
      this.#views[elementOf(array)]!.set(array, address / array.BYTES_PER_ELEMENT);
    }
  }

  text(address: number, size: number): string {
    return decoder.decode(this.#views[0].subarray(address, address + size));
  }

  /** A copy, in `out` or else in a new array. */
  array(element: number, address: number, size: number, out?: EngineArray): EngineArray {
    const view = this.#views[element]!;
    const first = address / view.BYTES_PER_ELEMENT;
    const end = first + size / view.BYTES_PER_ELEMENT;
    out?.set(view.subarray(first, end));
    return out ?? view.slice(first, end);
  }

  cells(address: number, count: number): Cell[] {
    const words = this.#views[1];
    const cells = new Array<Cell>(count);
    for (let i = 0, at = address >> 2; i < count; i++, at += 2) {
      cells[i] = [words[at]!, words[at + 1]!];
    }
    return cells;
  }

  steps(address: number, count: number): Step[] {
    const words = this.#views[1];
    const steps = new Array<Step>(count);
    for (let i = 0, at = address >> 2; i < count; i++, at += 3) {
      steps[i] = [words[at]!, words[at + 1]!, words[at + 2]!];
    }
    return steps;
  }
}
