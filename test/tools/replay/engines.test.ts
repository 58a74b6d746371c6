// Safari predicts with JavaScriptCore what the room works out with V8. One bit of difference is a misprediction.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { findJsc } from "../../support/jsc";

/** The shell has `print`, and none of the web's classes. A step uses no text, but its modules make these on loading. */
const SHELL = "var TextEncoder = class {}, TextDecoder = class {}, tell = globalThis.print ?? console.log;";

test("the shared step gives the same bits in JavaScriptCore as in V8", async () => {
  const jsc = findJsc();
  const folder = mkdtempSync(join(tmpdir(), "sightline-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const contents = 'import { traceSteps } from "../../support/step-trace"; tell(JSON.stringify(traceSteps()));';
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    target: "safari16",
    banner: { js: SHELL },
    write: false,
  });
  const script = join(folder, "steps.cjs");
  writeFileSync(script, outputFiles[0].contents);
  const [inV8, inJsc] = [process.execPath, jsc].map((engine) => JSON.parse(execFileSync(engine, [script]).toString()));
  expect(inJsc).toEqual(inV8);
  expect(new Set(inV8.hashes).size).toBeGreaterThanOrEqual(18);
  expect(inV8.counts.steps).toBeGreaterThan(50_000);
  for (const kind of ["shot", "reload", "throw", "draw", "use", "flight"])
    expect(inV8.counts[kind]).toBeGreaterThan(20);
});

test("without JavaScriptCore, that test says what to install", () => {
  expect(() => findJsc({ PATH: "" }, [])).toThrow("apt-get install libjavascriptcoregtk-4.0-bin");
  expect(() => findJsc({ JSC: "/no/such/jsc" })).toThrow('JSC is set to "/no/such/jsc"');
});
