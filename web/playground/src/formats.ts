// Tells a level from other text, and from the files that only the command reads.

const convert = (kind: string) =>
  `this is ${kind}, which the playground cannot read; ` +
  "turn it into a JSON level with `leewave convert FILE -o level.json`, and open that";

/** How files begin once they are decoded as UTF-8, which turns a stray byte into U+FFFD. */
const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^(\uFFFDPNG|P[1-6]\s+[\d#])/, convert("an image")],
  [/^\uFFFDNUMPY/, convert("a NumPy array")],
  [/^\uFFFD\uFFFD[^\uFFFD]{0,2}\0/, "this is UTF-16 text; save it as UTF-8"],
  [/\0/, "this is not text; the playground opens text, JSON, Tiled, LDtk and Moving AI files"],
  [/^(?=[^]*^image:)(?=[^]*^resolution:)/m, convert("a ROS map")],
  [/^version 1[^]*\.map/, "this is a Moving AI scenario; open the map that it names"],
  [/^[^[{\n]*\s*[[(]\s*["'[(\d]|=\s*[[{]|^\s*\{\s*\{/, convert("an array from a program")],
  [/^([a-z ]*\s)?[\d\s,;.+e-]*\d[\d\s,;.+e-]*$/i, convert("a table of numbers")],
];
const LOOKED_AT = 4000;

/** What to do with a text that is no level, if it is in a format that is known. */
export function adviceOnFormat(text: string): string | undefined {
  const head = text.slice(0, LOOKED_AT);
  return OTHER_FORMATS.find(([pattern]) => pattern.test(head))?.[1];
}

/**
 * Every letter is a key or a lock, so the engine takes any word for a level. This asks for more: JSON,
 * a start and an exit, or rows of which a third is not letters.
 */
export function looksLikeLevel(text: string): boolean {
  if (/^\s*(\{|type\s+octile)/.test(text) || (text.includes("@") && text.includes("$")))
    return true;
  const symbols = text.replace(/[\s,;]/g, "");
  const terrain = symbols.length - symbols.replace(/[.#@$]/g, "").length;
  return (text.includes("@") || text.trim().includes("\n")) && 3 * terrain >= symbols.length;
}
