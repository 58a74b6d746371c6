import { readFile, stat } from "node:fs/promises";
import { build } from "esbuild";
import { rulesWithHouseMap } from "../../game/rules/house-map";
import { shooterRules } from "../../game/rules/rules";
import { acceptMap } from "../../game/shared/playable";
import { MAX_LOG_BYTES } from "../../party/hosts/audit/format";
import type { Rules } from "../../protocol/game";
import { eraseRules } from "../../protocol/stepper";
import { fromHere, readFlags, UsageError } from "../cli/flags";
import { describeVerdict, isVerified } from "./report";
import { openLog, verifyLog } from "./verify";

async function readLog(given: string): Promise<Uint8Array> {
  const path = fromHere(given);
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new UsageError(`There is no file "${given}".`);
  if (found.size > MAX_LOG_BYTES) throw new UsageError(`"${given}" is larger than any audit log.`);
  return readFile(path).catch(() => Promise.reject(new UsageError(`"${given}" cannot be read.`)));
}

/** A server that was started with `--map` plays that map by default, and its logs have it. */
export function shooterRulesFor(log: Uint8Array): Rules {
  const { world } = openLog(log).build;
  if (JSON.stringify(world) === JSON.stringify(shooterRules.setup({}).world)) return eraseRules(shooterRules);
  try {
    return eraseRules(rulesWithHouseMap(acceptMap(world)));
  } catch {
    throw new UsageError("This log is not of the shooter. Name the module that has its game's rules with --rules.");
  }
}

/** The rules of another game than the shooter, from the module that exports them. */
async function loadRules(path: string): Promise<Rules> {
  const { outputFiles } = await build({
    entryPoints: [fromHere(path)],
    bundle: true,
    format: "esm",
    logLevel: "silent",
    write: false,
  }).catch((error: Error) => Promise.reject(new UsageError(error.message)));
  const source = Buffer.from(outputFiles[0].contents).toString("base64");
  const exported = (await import(`data:text/javascript;base64,${source}`)) as Record<string, Partial<Rules> | null>;
  const rules = Object.values(exported).find((value) => value?.game && typeof value.setup === "function");
  if (!rules) throw new UsageError(`"${path}" exports no rules.`);
  return rules as Rules;
}

/** It exits with 1 unless the whole log is confirmed. */
export async function verifyReplay(usage: string): Promise<void> {
  const flags = readFlags(usage, { rules: { type: "string" } }, "FILE");
  const file = await readLog(flags.operand);
  const verdict = verifyLog(file, flags.rules ? await loadRules(flags.rules) : shooterRulesFor(file));
  console.log(describeVerdict(verdict));
  if (!isVerified(verdict)) process.exitCode = 1;
}
