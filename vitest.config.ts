import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { ENTRIES } from "./tools/package/entries.ts";

// The examples import the package by its name. Here that means the source, and not what was last built from it.
const alias = Object.entries(ENTRIES).map(([name, file]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(file, import.meta.url)),
}));

const LIVE = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };

export default defineConfig({
  test: {
    // Vitest would leave one core idle, which on two cores is half the machine.
    maxWorkers: "100%",
    projects: [
      {
        resolve: { alias },
        test: {
          name: "virtual",
          include: ["{test,examples}/**/*.test.ts"],
          exclude: ["test/live/**"],
          // Files share a process, so that the engine is loaded and compiled once.
          isolate: false,
          restoreMocks: true,
          testTimeout: 120_000,
        },
      },
      {
        // Real servers and browsers. They run after the rest, so that they have the machine.
        test: {
          ...LIVE,
          name: "pages",
          include: ["test/live/*.test.ts"],
          globalSetup: "test/live/setup.ts",
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
      {
        // These build into `dist/`, and so run one at a time.
        test: {
          ...LIVE,
          name: "hosts",
          include: ["test/live/hosts/*.test.ts"],
          fileParallelism: false,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
