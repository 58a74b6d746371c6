import { existsSync, readdirSync, watch as watchFolder } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build as bundle } from "esbuild";
import { UsageError } from "../cli/flags";
import { PROJECT_ROOT } from "../cli/project";

/** Where the package keeps the shooter's Worker. */
export const BUILT_WORKER = "dist/worker.js";
const NOT_SOURCE = /^(\.|node_modules$|dist$|vendor$|docs$|test$)/;
const SOURCE_FILE = /\.(\w?[jt]sx?|jsonc?|html|css|svg|png|webp|jpe?g|mp3|ogg)$/;
/** An editor's save is several changes in a row. */
const SETTLE_MS = 80;

/** The bundlers' own messages name the file and the line. Their stacks add nothing. */
function failed(error: Error): never {
  throw new UsageError(error.message);
}

/** Builds a project's `web/` into its `dist/web`. Vite reads a `web/vite.config.ts` too, if there is one. */
export async function buildPage(root = PROJECT_ROOT): Promise<void> {
  const { build } = await import("vite");
  await build({
    root: join(root, "web"),
    logLevel: "warn",
    build: { outDir: "../dist/web", emptyOutDir: true, target: ["es2022", "safari16"], chunkSizeWarningLimit: 800 },
    worker: { format: "es" },
  }).catch(failed);
}

/** Live reload adds an inline script with a socket of its own, which a page's Content-Security-Policy would stop. */
export async function allowLiveReload(root: string): Promise<void> {
  for (const file of ["index.html", "_headers"].map((name) => join(root, "dist/web", name)).filter(existsSync)) {
    const text = await readFile(file, "utf8");
    await writeFile(
      file,
      text.replace("script-src 'self'", "script-src 'self' 'unsafe-inline'; connect-src 'self' ws:"),
    );
  }
}

/** Bundles a Worker with the settings that wrangler uses for a deploy. */
export async function buildWorker(entry = "party/worker.ts", development = false): Promise<string> {
  const { outputFiles } = await bundle({
    entryPoints: [resolve(PROJECT_ROOT, entry)],
    bundle: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*"],
    define: { SIGHTLINE_DEVELOPMENT: String(development) },
    sourcemap: development && "inline",
    logLevel: "silent",
    write: false,
  }).catch(failed);
  return outputFiles[0].text;
}

/** Calls `rebuild` after each save, one call at a time. A build that fails is reported, and the watch goes on. */
export function watch(root: string, rebuild: () => Promise<void>): void {
  let timer: NodeJS.Timeout | undefined;
  let building = Promise.resolve();
  const watched = new Set<string>();
  // Each folder by itself: a recursive watch loses a file on Linux once an editor has replaced it.
  const watchTree = (folder: string): void => {
    if (!watched.has(folder)) watchFolder(folder, (_, name) => SOURCE_FILE.test(name ?? "") && onChange());
    watched.add(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true }))
      if (entry.isDirectory() && !NOT_SOURCE.test(entry.name)) watchTree(join(folder, entry.name));
  };
  const onChange = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      building = building
        .then(() => watchTree(root))
        .then(rebuild)
        .catch((error: Error) => console.error(error.message));
    }, SETTLE_MS);
  };
  watchTree(root);
}
