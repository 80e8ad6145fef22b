import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const port = Number(process.env.LEEWAVE_PORT ?? 4719);

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    },
  },
  webServer: {
    command: `npx vite preview playground --host 127.0.0.1 --port ${port} --strictPort`,
    cwd: "../..",
    port,
  },
});
