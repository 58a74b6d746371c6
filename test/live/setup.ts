import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findChromium } from "../../tools/cli/chromium";
import { USER_ENVIRONMENT } from "./support/environment";

/** Fails at once where there is no browser. Packing builds `dist/`, which these tests share and none of them writes. */
export default function setup({ provide }) {
  findChromium();
  const folder = mkdtempSync(join(tmpdir(), "sightline-pack-"));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], { env: USER_ENVIRONMENT });
  provide("tarball", join(folder, readdirSync(folder)[0]));
  return () => rmSync(folder, { recursive: true, force: true });
}
