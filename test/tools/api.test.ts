import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { apiReference, REFERENCE_FILE } from "../../tools/api/reference";
import { ENTRIES } from "../../tools/package/entries";

test("the public API is as listed; after a change that breaks no program, run `npm run api`", () => {
  expect(apiReference()).toBe(readFileSync(REFERENCE_FILE, "utf8"));
});

test("the package exports the listed entry points and no others", () => {
  const exported = Object.keys(manifest.exports).map((path) => path.replace(".", "sightline"));
  expect(exported).toEqual([...Object.keys(ENTRIES), "sightline/package.json"]);
});
