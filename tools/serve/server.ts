import { access, constants, mkdir } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { Miniflare, MiniflareOptions } from "miniflare";
import type { Unstable_MiniflareWorkerOptions } from "wrangler";
import { SETTING_NAMES } from "../../party/hosts/settings";
import { UsageError } from "../cli/flags";
import { OFFLINE_ENVIRONMENT, PROJECT_ROOT } from "../cli/project";

export interface ServerOptions {
  /** The project whose `wrangler.jsonc` sets it up. The shooter unless given. */
  readonly root?: string;
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** The folder in which rooms keep what they store. */
  readonly state: string;
  /** The bundled Worker. */
  readonly script: string;
  readonly liveReload?: boolean;
  /** Leaves out what the rooms log, but for errors. */
  readonly quiet?: boolean;
}

/** Finds out in a moment what workerd would report after the build, and less clearly. */
export async function checkAddress(host: string, port: number): Promise<void> {
  const probe = createServer();
  const failure = await new Promise<NodeJS.ErrnoException | undefined>((resolve) => {
    probe.once("error", resolve).listen(port, host, () => probe.close(() => resolve(undefined)));
  });
  if (failure?.code === "EADDRINUSE")
    throw new UsageError(`Port ${port} is in use. Stop what is using it, or choose another with --port.`);
  if (failure?.code === "EACCES")
    throw new UsageError(`Port ${port} needs more rights. Choose one above 1023 with --port.`);
  if (failure) throw new UsageError(`--host "${host}" is not an address of this machine.`);
}

export async function checkStateFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch {
    throw new UsageError(`--state "${folder}" is not a folder that can be written to.`);
  }
}

/** The page and the rooms on one port, in the runtime that a deploy uses, set up from `wrangler.jsonc`. */
export class LocalServer {
  private constructor(
    private readonly runtime: Miniflare,
    private readonly options: ServerOptions,
    readonly port: number,
  ) {}

  static async start(options: ServerOptions): Promise<LocalServer> {
    // Loading it takes most of a second, which commands that serve nothing should not pay.
    const miniflare = await import("miniflare");
    const runtime = new miniflare.Miniflare(await runtimeOptions(options));
    return new LocalServer(runtime, options, Number((await runtime.ready).port));
  }

  /** Restarts the rooms, as a deploy does. */
  async reload(script: string): Promise<void> {
    await this.runtime.setOptions(await runtimeOptions({ ...this.options, port: this.port, script }));
  }

  async stop(): Promise<void> {
    await this.runtime.dispose();
  }
}

export async function readWranglerConfig(root = PROJECT_ROOT): Promise<Unstable_MiniflareWorkerOptions> {
  Object.assign(process.env, OFFLINE_ENVIRONMENT);
  const { unstable_getMiniflareWorkerOptions } = await import("wrangler");
  return unstable_getMiniflareWorkerOptions(join(root, "wrangler.jsonc"));
}

async function runtimeOptions({
  root,
  host,
  port,
  state,
  script,
  liveReload,
  quiet,
}: ServerOptions): Promise<MiniflareOptions> {
  const { workerOptions } = await readWranglerConfig(root);
  const given = SETTING_NAMES.filter((name) => name in process.env).map(
    (name) => [name, process.env[name] ?? ""] as const,
  );
  const bindings = { ...workerOptions.bindings, ...Object.fromEntries(given) };
  const worker = { ...workerOptions, bindings, name: "sightline", modules: true as const, script };
  const handleRuntimeStdio = (output: Readable, errors: Readable): void => {
    output.resume();
    errors.pipe(process.stderr);
  };
  return {
    ...(quiet && { handleRuntimeStdio }),
    host,
    port,
    liveReload,
    cf: false,
    defaultPersistRoot: state,
    workers: [worker],
  };
}
