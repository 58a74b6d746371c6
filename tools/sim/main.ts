// `npm run sim`. This file is also what its worker threads run: each takes profiles, one at a time.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { PROFILES, type ProfileName } from "../../protocol/link/conditioner";
import { readFlags, UsageError, wholeNumber } from "../cli/flags";
import { tableOf, type Figures } from "./figures";
import { DEFAULT_SECONDS, Simulation, type SimOptions } from "./simulation";

type Job = SimOptions & { readonly seconds: number };

interface Result {
  readonly figures: Figures;
  readonly leakExamples: readonly string[];
}

const NAMES = Object.keys(PROFILES) as ProfileName[];
const USAGE =
  `npm run sim -- [--seed N] [--profile ${NAMES.join("|")}] [--seconds N] ` +
  "[--no-lag-compensation] [--fixed-buffer MS] [--json]";

function readJobs(): { jobs: Job[]; json: boolean } {
  const flags = readFlags(USAGE, {
    seed: { type: "string", default: "1" },
    profile: { type: "string" },
    seconds: { type: "string", default: String(DEFAULT_SECONDS) },
    "no-lag-compensation": { type: "boolean", default: false },
    "fixed-buffer": { type: "string" },
    json: { type: "boolean", default: false },
  });
  const profiles = NAMES.filter((name) => name === (flags.profile ?? name));
  if (profiles.length === 0)
    throw new UsageError(`--profile must be one of ${NAMES.join(", ")}, not "${flags.profile}".`);
  const seed = wholeNumber("seed", flags.seed, 0, 0xffff_ffff);
  const seconds = wholeNumber("seconds", flags.seconds, 1, 3600);
  const buffer = flags["fixed-buffer"];
  const switches = {
    lagCompensation: !flags["no-lag-compensation"],
    fixedBufferMs: buffer === undefined ? undefined : wholeNumber("fixed-buffer", buffer, 0, 1000),
  };
  return { jobs: profiles.map((profile) => ({ profile, seed, seconds, switches })), json: flags.json };
}

async function work(waiting: Job[], done: Map<ProfileName, Figures>): Promise<void> {
  const worker = new Worker(new URL(import.meta.url));
  // The worst networks take longest, so they go first.
  for (let job; (job = waiting.pop());) {
    worker.postMessage(job);
    const [{ figures, leakExamples }] = (await once(worker, "message")) as [Result];
    done.set(job.profile, figures);
    console.error(`${job.profile}: played ${job.seconds} s with seed ${job.seed}`);
    for (const leak of leakExamples) console.error(`  leak: ${leak}`);
  }
  await worker.terminate();
}

if (isMainThread) {
  const { jobs, json } = readJobs();
  const done = new Map<ProfileName, Figures>();
  await Promise.all(Array.from({ length: Math.min(jobs.length, availableParallelism()) }, () => work(jobs, done)));
  const runs = Object.fromEntries([...done].sort(([a], [b]) => NAMES.indexOf(a) - NAMES.indexOf(b)));
  console.log(json ? JSON.stringify(runs, null, 2) : tableOf(runs));
} else {
  parentPort?.on("message", (job: Job) => {
    const simulation = new Simulation(job);
    const figures = simulation.run(job.seconds);
    parentPort?.postMessage({ figures, leakExamples: simulation.leakExamples } satisfies Result);
  });
}
