import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { BUILD_TARGET } from "./tools/build/browsers.ts";
import { compactPlayer } from "./tools/build/player.ts";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path("web"),
  // The site must work from any folder of any host.
  base: "./",
  plugins: [compactPlayer()],
  resolve: {
    alias: [{ find: /^#engine-wasm/, replacement: path("dist/engine.wasm") }],
  },
  build: {
    outDir: path("dist/site"),
    emptyOutDir: true,
    target: BUILD_TARGET,
    // A strict content security policy refuses data: addresses.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
});
