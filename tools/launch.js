#!/usr/bin/env node
// Starts `tools/NAME/main.ts`. This one file is plain JavaScript, so that a Node too old for the rest can say so.
const [major, minor] = process.versions.node.split(".").map(Number);
const supported = (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22;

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

function fail(message) {
  console.error(message);
  process.exit(1);
}

if (!supported) fail(`Sightline needs Node 20.19 or later, or 22.12 or later. This is ${process.versions.node}.`);
launch(process.argv.splice(2, 1)[0]).catch((error) => {
  if (error.name === "UsageError") fail(error.message);
  fail(error.code === "ERR_MODULE_NOT_FOUND" ? "The dependencies are not installed. Run: npm ci" : error);
});
