// The package as users get it: its version.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";

import { version } from "leewave";

const require = createRequire(import.meta.url);

test("the package and the engine have the same version", () => {
  assert.equal(version, require("leewave/package.json").version);
});
