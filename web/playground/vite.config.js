import { defineConfig } from "vite";

export default defineConfig({
  // The built page works from any folder of any static server.
  base: "./",
  build: { target: "es2022", modulePreload: { polyfill: false } },
  // The reader of maps is built outside this folder.
  server: { fs: { allow: ["..", "../../build/web"] } },
  worker: { format: "es" },
});
