// Builds all that the npm package ships. npm runs it as `prepare`: after `npm ci`, and before a pack or a git install.
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { PROJECT_ROOT } from "../cli/project";
import { BUILT_WORKER, buildPage, buildWorker } from "../serve/build";
import { writeDeclarations } from "./declarations";
import { buildLibrary } from "./library";

for (const folder of ["lib", "types", "cli"])
  await rm(join(PROJECT_ROOT, "dist", folder), { recursive: true, force: true });
await Promise.all([
  buildPage(),
  buildLibrary(),
  build({
    absWorkingDir: PROJECT_ROOT,
    entryPoints: ["tools/cli/main.ts"],
    outdir: "dist/cli",
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  }),
]);
await writeFile(join(PROJECT_ROOT, BUILT_WORKER), await buildWorker());
writeDeclarations(join(PROJECT_ROOT, "dist/types"));
