import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { readFlags } from "../cli/flags";
import { OFFLINE_ENVIRONMENT, PROJECT_ROOT } from "../cli/project";
import { buildPage } from "../serve/build";

const flags = readFlags("npm run deploy -- [--dry-run] [--name WORKER]", {
  "dry-run": { type: "boolean", default: false },
  name: { type: "string" },
});

await buildPage();
const wrangler = join(dirname(createRequire(import.meta.url).resolve("wrangler/package.json")), "bin/wrangler.js");
const options = [...(flags["dry-run"] ? ["--dry-run"] : []), ...(flags.name ? ["--name", flags.name] : [])];
const { status } = spawnSync(process.execPath, [wrangler, "deploy", ...options], {
  cwd: PROJECT_ROOT,
  env: { ...process.env, ...OFFLINE_ENVIRONMENT },
  stdio: "inherit",
});
process.exitCode = status ?? 1;
