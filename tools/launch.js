#!/usr/bin/env node
// Starts `tools/NAME/main.ts` from its source.
import { fail, report } from "./node-version.js";

async function launch(name) {
  const { build } = await import("esbuild");
  const { mkdir, rename, writeFile } = await import("node:fs/promises");
  const { fileURLToPath } = await import("node:url");
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`${name}/main.ts`, import.meta.url))],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    write: false,
  });
  // As deep in the tree as the sources are, so that a path from `import.meta.url` means the same in both.
  const bundle = new URL(`../dist/tools/${name}.js`, import.meta.url);
  const draft = new URL(`${bundle.href}.${process.pid}`);
  await mkdir(new URL(".", bundle), { recursive: true });
  await writeFile(draft, outputFiles[0].contents);
  await rename(draft, bundle);
  await import(bundle.href);
}

launch(process.argv.splice(2, 1)[0]).catch((error) => {
  if (error.code === "ERR_MODULE_NOT_FOUND") fail("The dependencies are not installed. Run: npm ci");
  report(error);
});
