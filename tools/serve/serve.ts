import { readFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { join, resolve } from "node:path";
import { renderUnicodeCompact } from "uqr";
import { fromHere, wholeNumber } from "../cli/flags";
import { readPlayableMap } from "../cli/map-file";
import { BUILT_WORKER, allowLiveReload, buildPage, buildWorker, watch } from "./build";
import { checkAddress, checkStateFolder, LocalServer, readWranglerConfig } from "./server";

export const SERVE_USAGE = "[--port 1999] [--host ADDRESS] [--state DIR]";
export const SERVE_FLAGS = {
  port: { type: "string", default: "1999" },
  host: { type: "string", default: "0.0.0.0" },
  state: { type: "string" },
} as const;

/** The shooter's server takes a map too. */
export const SHOOTER_USAGE = `${SERVE_USAGE} [--map FILE]`;
export const SHOOTER_FLAGS = { ...SERVE_FLAGS, map: { type: "string" } } as const;

/** The address that a phone on the same network can reach, if the server listens on one. */
function addressForOthers(host: string): string | undefined {
  if (host !== "0.0.0.0" && host !== "::") return /^(127\.|localhost$|::1$)/.test(host) ? undefined : host;
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  const outward = addresses
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);
  // A home network is the likelier one to hold the phone, and 172.x is often a container bridge.
  return (
    outward.find((address) => address.startsWith("192.168.")) ??
    outward.find((address) => !address.startsWith("172.")) ??
    outward[0]
  );
}

function announce(host: string, port: number): void {
  const linkTo = (address: string): string => `http://${address.includes(":") ? `[${address}]` : address}:${port}/`;
  const others = addressForOthers(host);
  const here = linkTo(host === "0.0.0.0" || host === "::" ? "localhost" : host);
  console.log(`\n${renderUnicodeCompact(others ? linkTo(others) : here, { border: 2 })}\n`);
  if (others) console.log(`On a phone on this network: ${linkTo(others)}`);
  console.log(`Sightline is running at ${here}${others ? "" : " (on this machine only)"}. Ctrl+C stops it.`);
}

/**
 * Serves a project as it was built for the package, or builds it first. To "develop" is also to rebuild and reload on
 * each save, with the checks that explain mistakes. Rooms store under `home`, unless the flags say where.
 */
export async function serve(
  root: string,
  how: "prebuilt" | "build" | "develop",
  flags: { port: string; host: string; state?: string; map?: string },
  home: string,
): Promise<void> {
  const port = wholeNumber("port", flags.port, 0, 65_535);
  const state = flags.state ? fromHere(flags.state) : resolve(home, ".state");
  const map = flags.map === undefined ? undefined : await readPlayableMap(flags.map);
  // On the script's first line, so that its source map still holds.
  const withMap = (script: string): string =>
    map ? `const SIGHTLINE_MAP = ${JSON.stringify(map)}; ${script}` : script;
  await checkAddress(flags.host, port);
  await checkStateFolder(state);

  const development = how === "develop";
  const build = async (): Promise<string> => {
    await buildPage(root);
    if (development) await allowLiveReload(root);
    return buildWorker((await readWranglerConfig(root)).main, development);
  };
  const script = withMap(how === "prebuilt" ? await readFile(join(root, BUILT_WORKER), "utf8") : await build());
  const server = await LocalServer.start({ root, host: flags.host, port, state, script, liveReload: development });
  if (development) {
    watch(root, async () => {
      await server.reload(withMap(await build()));
      console.log("Rebuilt.");
    });
  }
  announce(flags.host, server.port);
  if (map) console.log(`New rooms play "${map.name}".`);
}
