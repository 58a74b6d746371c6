import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "virtual", include: ["test/**/*.test.ts"], exclude: ["test/live/**"], testTimeout: 120_000 } },
      {
        // Real servers and browsers. They run one file at a time, after the rest, so that they have the machine.
        test: {
          name: "live",
          include: ["test/live/**/*.test.ts"],
          globalSetup: "test/live/setup.ts",
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
