import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: { chunkSizeWarningLimit: 12_000, assetsInlineLimit: 0 },
  server: { fs: { allow: ["..", "../../examples", "../../replays"] } },
});
