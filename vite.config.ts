import { defineConfig } from "vite";

export default defineConfig({
  root: "web",
  build: { outDir: "../dist/web", emptyOutDir: true, target: ["es2022", "safari16"], chunkSizeWarningLimit: 800 },
  worker: { format: "es" },
});
