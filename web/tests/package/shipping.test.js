// The package as users get it: its version and its manual.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

import { version } from "leewave";

const require = createRequire(import.meta.url);

test("the package and the engine have the same version", () => {
  assert.equal(version, require("leewave/package.json").version);
});

test("the examples in the manual run, and give the results in their comments", () => {
  const manual = readFileSync(process.env.LEEWAVE_MANUAL ?? "../docs/javascript.md", "utf8");
  const code = Array.from(manual.matchAll(/^```js\n(.*?)^```/gms), (block) => block[1]).join("");
  const input = code.replace(/^(.*); \/\/ => (.*)$/gm, "assert.deepEqual($1, $2);");
  assert.notEqual(input, code);
  execFileSync(process.execPath, ["--input-type=module"], {
    input: `import assert from "node:assert/strict";\n${input}`,
  });
});
