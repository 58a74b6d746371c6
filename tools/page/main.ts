// Measures the page in Chromium: its size, the time from a link to the first move, and what a frame costs.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchBrowser } from "../cli/chromium";
import { readFlags, wholeNumber } from "../cli/flags";
import { PROJECT_ROOT } from "../cli/project";
import { buildPage, buildWorker } from "../serve/build";
import { LocalServer } from "../serve/server";
import { measureFrames } from "./frames";
import { measureStart } from "./start";

const flags = readFlags("npm run page -- [--seconds 600] [--json]", {
  seconds: { type: "string", default: "600" },
  json: { type: "boolean", default: false },
});
const seconds = wholeNumber("seconds", flags.seconds, 20, 3600);

await buildPage();
const assets = join(PROJECT_ROOT, "dist/web/assets");
const files = [join(assets, "../index.html"), ...readdirSync(assets).map((file) => join(assets, file))];
const gzippedKilobytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000;

const state = mkdtempSync(join(tmpdir(), "sightline-"));
const server = await LocalServer.start({ host: "127.0.0.1", port: 0, state, script: await buildWorker() });
const browser = await launchBrowser();
try {
  const start = await measureStart(browser, server.port);
  const frames = await measureFrames(browser, server.port, seconds);
  const figures = { gzippedKilobytes, ...start, ...frames, loadAverage: loadavg()[0] };
  if (flags.json) console.log(JSON.stringify(figures));
  else
    for (const [name, value] of Object.entries(figures))
      console.log(
        name.padEnd(22),
        [value]
          .flat()
          .map((figure) => +figure.toFixed(2))
          .join("  "),
      );
} finally {
  await browser.close();
  await server.stop();
  rmSync(state, { recursive: true, force: true });
}
