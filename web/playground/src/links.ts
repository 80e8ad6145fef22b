// A level in the fragment of an address, which a browser sends to no server.
import { strToU8, zlibSync } from "fflate";

import { toForm } from "./drawing.ts";
import { exampleOf, openGuessesOf, type Sheet } from "./sheet.ts";

/** The longest text that is taken for a level. The largest that can be shown is well below it. */
export const MAX_LEVEL_BYTES = 8 << 20;
export const TOO_LONG = "this is over 8 MiB, which is too long for the playground";
/** Browsers refuse an address from about 1 MiB on. */
export const MAX_LINK_LENGTH = 1_000_000;
export const TOO_LONG_FOR_A_LINK = "This level is too large for a link. Download it to keep it.";

/** This does not wait for the browser's own compression, since a reload would not wait for it. */
export function fragmentFor(sheet: Sheet): string {
  const example = exampleOf(sheet);
  if (example) return `#example=${example.id}`;
  const bytes = zlibSync(strToU8(JSON.stringify(toForm(sheet.drawing))));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const level = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fields = new URLSearchParams({ level });
  if (sheet.drawing.allowSoftlocks) fields.set("softlocks", "allow");
  const { guesses } = sheet.original;
  if (guesses) fields.set("guesses", guesses.join("\n"));
  if (guesses && openGuessesOf(sheet).length === 0) fields.set("settled", "yes");
  return `#${fields.toString()}`;
}

/** The text of the level in a link's `level`. A few bytes can unpack to any size, hence the limit. */
export async function unpackLevel(level: string): Promise<string> {
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_LEVEL_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const binary = atob(level.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(unpacked.pipeThrough(limiter)).text();
  } catch (cause) {
    const damaged = "it is damaged or cut short; ask for the whole link";
    throw new Error(size > MAX_LEVEL_BYTES ? TOO_LONG : damaged, { cause });
  }
}
