// Makes dist/index.js: the TypeScript and the compiled engine, as one module with no imports. With
// the engine inside it, the package needs no fetch, no file system and no bundler plug-in.
import { copyFileSync, readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

import { buildSync } from "esbuild";

const engine = deflateRawSync(readFileSync("../build/web/engine.wasm"), { level: 9 });
const notice = readFileSync("node_modules/fflate/LICENSE", "utf8");

buildSync({
  entryPoints: ["src/index.ts"],
  outfile: "dist/index.js",
  bundle: true,
  format: "esm",
  target: "es2022",
  define: { PACKED_ENGINE: JSON.stringify(engine.toString("base64")) },
  footer: { js: `/*! This module includes a part of fflate.\n\n${notice}\n*/` },
});
copyFileSync("../LICENSE", "LICENSE");
