import { watch as watchFolder } from "node:fs";
import { join } from "node:path";
import { build as bundle } from "esbuild";
import { build as vite } from "vite";
import { PROJECT_ROOT } from "../cli/project";

const SOURCE_FOLDERS = ["protocol", "game", "party", "web"];
/** An editor's save is several changes in a row. */
const SETTLE_MS = 80;

export async function buildPage(): Promise<void> {
  await vite({ configFile: join(PROJECT_ROOT, "vite.config.ts"), root: join(PROJECT_ROOT, "web"), logLevel: "warn" });
}

/** Bundles the Worker with the settings that wrangler uses for a deploy. */
export async function buildWorker(entry = "party/worker.ts"): Promise<string> {
  const { outputFiles } = await bundle({
    entryPoints: [join(PROJECT_ROOT, entry)],
    bundle: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*"],
    write: false,
  });
  return outputFiles[0].text;
}

/** Calls `rebuild` after each save, one call at a time. A build that fails is reported, and the watch goes on. */
export function watch(rebuild: () => Promise<void>): void {
  let timer: NodeJS.Timeout | undefined;
  let building = Promise.resolve();
  const onChange = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      building = building.then(rebuild).catch((error: Error) => console.error(error.message));
    }, SETTLE_MS);
  };
  for (const folder of SOURCE_FOLDERS) watchFolder(join(PROJECT_ROOT, folder), { recursive: true }, onChange);
}
