// Reads one set of editor's files with reader.wasm. The other side of this is reader/maps.cpp.
import { LeewaveError } from "../../../src/errors.js";
import { Instance } from "../../../src/instance.js";
import type { MapFiles, MapLevel, MapReply } from "./files.ts";
import { unpackers } from "./unpack.ts";

const READER = new URL("../../../../build/web/reader.wasm", import.meta.url);

class Reader extends Instance {
  constructor(compiled: WebAssembly.Module) {
    super(compiled, { unpack: unpackers(() => this.memory) });
  }
}

type LevelResults = [isSettled: number, text: string, guesses: number, ...names: string[]];

function levelOf([isSettled, text, count, ...names]: LevelResults): MapLevel {
  return {
    text,
    isSettled: isSettled === 1,
    guesses: names.slice(0, count),
    used: names.slice(count),
  };
}

async function read({ files, maps, legend, game }: MapFiles): Promise<MapReply> {
  const reader = new Reader(await WebAssembly.compile(await (await fetch(READER)).arrayBuffer()));
  const args = [files.size, ...[...files].flat(), legend, game, ...maps];
  const [message, suggested, ...level] = reader.call<[string, string, ...unknown[]]>(
    "readMap",
    args,
  );
  if (typeof level[0] === "string") return { games: level as string[] };
  return {
    question: message ? { message, legend: suggested } : undefined,
    level: level.length > 0 ? levelOf(level as LevelResults) : undefined,
  };
}

onmessage = async ({ data }: MessageEvent<MapFiles>) => {
  try {
    postMessage(await read(data));
  } catch (error) {
    const { message } = error as Error;
    const words = error instanceof LeewaveError ? message : `the reader of maps failed: ${message}`;
    postMessage({ error: words } satisfies MapReply);
  }
};
