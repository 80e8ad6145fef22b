// Tells the files of Tiled and LDtk from others, and hands them to their reader.

export interface MapFiles {
  /** By name: maps, tilesets, templates and whatever else came with them. */
  files: ReadonlyMap<string, Uint8Array>;
  /** The names of those that may be the level, the likeliest first. */
  maps: readonly string[];
  /** The text of a legend file. */
  legend: string | undefined;
  /** For an LDtk project of several games, the one to read. */
  game?: string | undefined;
}

export interface MapLevel {
  /** The JSON form. */
  text: string;
  /** What nothing explains, and whether the verdict is proved to be the same either way. */
  guesses: string[];
  isSettled: boolean;
  /** The names of the files that it was read from, the main one first. */
  used: string[];
}

/** An error; or the games to choose from; or a question, a level or both. */
export interface MapReply {
  error?: string;
  games?: string[];
  /** What only a legend can tell, with the text of one to correct. */
  question?: { message: string; legend: string } | undefined;
  level?: MapLevel | undefined;
}

/** A world brings in its maps. A part, such as a tileset, is no level by itself. */
type Role = "world" | "map" | "part" | "legend";

const BY_NAME: readonly (readonly [RegExp, Role])[] = [
  [/\.(world|ldtk)$/i, "world"],
  [/\.(tmx|tmj)$/i, "map"],
  [/\.(tsx|tsj|tx|tj|ldtkl)$/i, "part"],
];
const BY_CONTENTS: readonly (readonly [RegExp, Role | undefined])[] = [
  [/^\s*(<[^]*)?<map\s/, "map"],
  [/^\s*\{[^]*"grid"\s*:\s*\[/, undefined],
  [/^\s*\{[^]*"(jsonVersion|__header__)"\s*:/, "world"],
  [/^\s*\{[^]*"(layers|orientation)"\s*:/, "map"],
  [/^\s*\{[^]*"(tilewidth|tilecount|columns)"\s*:/, "part"],
  [/^\s*\{\s*("\$schema"[^,]*,\s*)?"(legend|consumable|goal)"\s*:/, "legend"],
];
const LOOKED_AT = 4000;
const MAX_BYTES = 64 << 20;
const IMAGE = /\.(png|jpe?g|gif|bmp|webp|aseprite|ase)$/i;

async function roleOf(file: File): Promise<Role | undefined> {
  const named = BY_NAME.find(([pattern]) => pattern.test(file.name))?.[1];
  if (named) return named;
  const head = await file.slice(0, LOOKED_AT).text();
  const role = BY_CONTENTS.find(([pattern]) => pattern.test(head))?.[1];
  // A level may have its grid after a long legend.
  const isLevel = role === "legend" && /"grid"\s*:/.test(await file.slice(0, MAX_BYTES).text());
  return isLevel ? undefined : role;
}

/**
 * Nothing if none of the files is an editor's. They are added to the `earlier` ones if they hold no
 * map, or one that the `fault` of those names, which is then a missing floor.
 */
export async function gather(
  given: readonly File[],
  earlier: MapFiles | undefined,
  fault: string | undefined,
): Promise<MapFiles | undefined> {
  const sorted = given
    .filter(({ name }) => !IMAGE.test(name))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
  const roles = await Promise.all(sorted.map(roleOf));
  if (!roles.some(Boolean)) return undefined;
  if (sorted.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    throw new Error("this is over 64 MiB, which is too much for the playground; use the command");
  }
  const withRole = (role: Role) => sorted.filter((_, index) => roles[index] === role);
  const maps = [...withRole("world"), ...withRole("map")].map(({ name }) => name);
  const isMissed = (name: string) =>
    !earlier?.files.has(name) && fault?.includes(name.replace(/\.\w+$/, ""));
  const base =
    maps.length > 0 && !maps.some(isMissed) ? { files: [], maps, legend: undefined } : earlier;
  if (!base || (base === earlier && !roles.every(Boolean)))
    throw new Error(
      "this is a legend or a part of a map; open it together with its Tiled or LDtk map",
    );
  const [legend, another] = withRole("legend");
  if (another) throw new Error(`${legend!.name} and ${another.name} are both legends; give one`);
  const files = new Map(base.files);
  for (const file of sorted) files.set(file.name, new Uint8Array(await file.arrayBuffer()));
  return {
    ...base,
    files,
    maps: [...new Set([...base.maps, ...maps])],
    legend: (await legend?.text()) ?? base.legend,
  };
}

/** The reader is fetched only now, and gives its memory back when it is done. */
export async function readMap(files: MapFiles): Promise<MapReply> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const reply = await new Promise<MapReply>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<MapReply>) => {
      resolve(data);
    };
    worker.onerror = () => {
      resolve({ error: "the reader of maps did not load; try again" });
    };
    worker.postMessage(files);
  });
  worker.terminate();
  return reply;
}
