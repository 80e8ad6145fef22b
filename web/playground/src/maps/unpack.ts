// Unpacks a Tiled layer for the reader, in place of zlib and Zstandard: see compat/zlib.h.
import { decompressSync } from "fflate";
import { Decompress } from "fzstd";

/** Fills `out` as far as the data goes, and gives the number of bytes that that is. */
type Unpack = (packed: Uint8Array, out: Uint8Array) => number;

const zlib: Unpack = (packed, out) => decompressSync(packed, { out }).length;

const zstd: Unpack = (packed, out) => {
  let size = 0;
  new Decompress((chunk) => {
    out.set(chunk, size);
    size += chunk.length;
  }).push(packed, true);
  return size;
};

export function unpackers(memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  const imported = (unpack: Unpack) => (packed: number, size: number, to: number, room: number) => {
    const bytes = new Uint8Array(memory().buffer);
    // One byte more shows that the data does not fit.
    const out = new Uint8Array(room + 1);
    try {
      const written = unpack(bytes.slice(packed, packed + size), out);
      bytes.set(out.subarray(0, room), to);
      return written;
    } catch {
      return -1;
    }
  };
  return { zlib: imported(zlib), zstd: imported(zstd) };
}
