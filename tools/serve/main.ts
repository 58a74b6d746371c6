import { networkInterfaces } from "node:os";
import { resolve } from "node:path";
import { renderUnicodeCompact } from "uqr";
import { readFlags, wholeNumber } from "../cli/flags";
import { PROJECT_ROOT } from "../cli/project";
import { buildPage, buildWorker, watch } from "./build";
import { checkAddress, checkStateFolder, LocalServer } from "./server";

const flags = readFlags("npm start -- [--port 1999] [--host ADDRESS] [--state DIR]", {
  port: { type: "string", default: "1999" },
  host: { type: "string", default: "0.0.0.0" },
  state: { type: "string" },
  watch: { type: "boolean", default: false },
});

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

const port = wholeNumber("port", flags.port, 0, 65_535);
// npm runs scripts from the project's root, and says where the person really is.
const state = flags.state ? resolve(process.env.INIT_CWD ?? "", flags.state) : resolve(PROJECT_ROOT, ".state");
await checkAddress(flags.host, port);
await checkStateFolder(state);

const [script] = await Promise.all([buildWorker(), buildPage()]);
const server = await LocalServer.start({ host: flags.host, port, state, script, liveReload: flags.watch });
if (flags.watch) {
  watch(async () => {
    const [rebuilt] = await Promise.all([buildWorker(), buildPage()]);
    await server.reload(rebuilt);
    console.log("Rebuilt.");
  });
}
announce(flags.host, server.port);
