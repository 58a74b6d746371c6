// Runs an audit log again, and compares what comes of it with what came of it then.
import { buildOf, type Build } from "../../party/hosts/audit/build";
import { digestOf } from "../../party/hosts/audit/digest";
import { EntryCodec, LOG_MAGIC, LOG_VERSION, type Entry, type Outcome } from "../../party/hosts/audit/format";
import { readCheckpoint } from "../../party/room/checkpoint";
import { Room } from "../../party/room/room";
import type { Rules } from "../../protocol/game";
import { fingerprint } from "../../protocol/math/hash";
import { ByteReader, startsWith } from "../../protocol/recording/bytes";
import { RECORDING_MAGIC } from "../../protocol/recording/format";
import { WireError } from "../../protocol/wire/bits";
import { decodeText } from "../../protocol/wire/text";
import { UsageError } from "../cli/flags";

export interface Verdict {
  readonly logged: Partial<Build>;
  readonly verifying: Build;
  /** How many were confirmed. A run is the life of a room between two restarts. */
  runs: number;
  ticks: number;
  checkpoints: number;
  /** The last tick that was confirmed. */
  lastTick: number;
  /** "cut" is for a file that does not end as a room ends one. */
  ending: "whole" | "full" | "cut";
  difference?: { tick: number; what: string };
}

/** One life of the room. */
class Run {
  readonly #room: Room<number>;
  /** What the room has done that the log has yet to confirm. */
  readonly outcomes: (Outcome & { tick: number })[] = [];
  readonly #writes = new Map<number, (error?: unknown) => void>();
  #checkpoints = 0;

  constructor(rules: Rules, { secret, epoch, checkpoint }: Extract<Entry, { kind: "run" }>) {
    this.#room = new Room(rules, {
      secret,
      epoch,
      saved: checkpoint === undefined ? undefined : readCheckpoint(checkpoint),
      log: () => undefined,
      witness: (state) => this.outcomes.push({ kind: "tick", digest: digestOf(state), tick: state.tick }),
      store: (text, done) => {
        this.#writes.set(++this.#checkpoints, done);
        this.outcomes.push({ kind: "checkpoint", hash: fingerprint(text), tick: this.tick });
      },
    });
  }

  get tick(): number {
    return this.#room.state?.tick ?? 0;
  }

  apply(entry: Entry): void {
    const room = this.#room;
    if (entry.kind === "open") room.gate.open(entry.socket, entry.atMs);
    else if (entry.kind === "frame") room.gate.receive(entry.socket, entry.frame, entry.atMs);
    else if (entry.kind === "text") room.gate.receive(entry.socket, "", entry.atMs);
    else if (entry.kind === "closed") room.gate.closed(entry.socket);
    else if (entry.kind === "advance") room.advance(entry.atMs);
    else if (entry.kind === "pause") room.pause(entry.atMs);
    else if ("number" in entry) {
      this.#writes.get(entry.number)?.(entry.kind === "failed" ? "The write failed" : undefined);
      this.#writes.delete(entry.number);
    }
  }
}

/** Beyond this, a tick's length is lost in the rounding of a time, and a room would never catch up. */
const MAX_TIME_MS = 2 ** 46;

class Verifier {
  #run: Run | undefined;
  #lastHash: string | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly verdict: Verdict,
  ) {}

  take(entry: Entry): Verdict["difference"] {
    this.verdict.ending = entry.kind === "checkpoint" ? "whole" : entry.kind === "full" ? "full" : "cut";
    if (entry.kind === "full") return undefined;
    if (entry.kind === "run") return this.#begin(entry);
    const run = this.#run;
    if (!run || ("atMs" in entry && Math.abs(entry.atMs) > MAX_TIME_MS))
      throw new WireError("an entry is out of place");
    if (entry.kind === "tick" || entry.kind === "checkpoint") return this.#confirm(run, entry);
    const unlogged = run.outcomes.at(0);
    if (unlogged) return { tick: unlogged.tick, what: `the log lacks a ${unlogged.kind} that the room made` };
    run.apply(entry);
    return undefined;
  }

  /** What the last run did after its last checkpoint is void, and is not in the log. */
  #begin(entry: Extract<Entry, { kind: "run" }>): Verdict["difference"] {
    const tick = this.verdict.lastTick;
    if (this.#run && fingerprint(entry.checkpoint ?? "") !== this.#lastHash)
      return { tick, what: "the room was restarted from another checkpoint than its last" };
    try {
      this.#run = new Run(this.rules, entry);
    } catch (error) {
      return { tick, what: `the checkpoint cannot be restored (${(error as Error).message})` };
    }
    this.verdict.runs++;
    return undefined;
  }

  #confirm(run: Run, logged: Outcome): Verdict["difference"] {
    const made = run.outcomes.shift();
    if (made?.kind === "tick" && logged.kind === "tick") {
      if (made.digest !== logged.digest) return { tick: made.tick, what: "the state is not what the log has" };
      this.verdict.ticks++;
    } else if (made?.kind === "checkpoint" && logged.kind === "checkpoint") {
      if (made.hash !== logged.hash) return { tick: made.tick, what: "the checkpoint's hash is not what the log has" };
      this.verdict.checkpoints++;
      this.#lastHash = made.hash;
    } else {
      const tick = made?.tick ?? run.tick + (logged.kind === "tick" ? 1 : 0);
      return { tick, what: `the log has a ${logged.kind} that the room did not make` };
    }
    this.verdict.lastTick = made.tick;
    return undefined;
  }
}

/** Throws a `UsageError` if the file is no audit log. Leaves the reader at the first entry. */
export function openLog(file: Uint8Array): { input: ByteReader; build: Partial<Build> } {
  if (startsWith(file, RECORDING_MAGIC))
    throw new UsageError("This is a recording, not an audit log. To watch it, drop it on the game's page.");
  if (!startsWith(file, LOG_MAGIC))
    throw new UsageError("This is not an audit log. Fetch one from /operator/rooms/CODE/audit.");
  const input = new ByteReader(file, LOG_MAGIC.length);
  let version: number | undefined;
  try {
    version = input.number();
    if (version === LOG_VERSION) return { input, build: { ...(JSON.parse(decodeText(input.block())) as object) } };
  } catch {
    throw new UsageError("The audit log's header is broken or cut off.");
  }
  throw new UsageError(`The audit log is of version ${version}, and this build reads version ${LOG_VERSION}.`);
}

export function verifyLog(file: Uint8Array, rules: Rules): Verdict {
  const { input, build } = openLog(file);
  const counts = { runs: 0, ticks: 0, checkpoints: 0, lastTick: 0 };
  const verdict: Verdict = { logged: build, verifying: buildOf(rules), ...counts, ending: "cut" };
  const verifier = new Verifier(rules, verdict);
  const codec = new EntryCodec();
  try {
    while (!input.isDone && !verdict.difference) verdict.difference = verifier.take(codec.read(input));
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    verdict.ending = "cut";
  }
  return verdict;
}
