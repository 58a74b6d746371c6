// Recorded matches between real clients under virtual time, and what recording them costs the room.
import { shooterRules } from "../../game/rules/rules";
import { TICK_RATE } from "../../game/shared/weapons";
import { digestOf } from "../../party/hosts/audit/digest";
import type { Footage } from "../../party/room/recorder";
import { Person } from "../load/person";
import { VirtualMatch } from "../virtual/match";
import { fileOf } from "./footage";

const FRAME_MS = 1000 / 30;
/** The first seconds go on joining, and on compiling. */
const WARM_UP_MS = 10_000;

export interface PlayedMatch {
  readonly file: Uint8Array;
  /** Means for a tick: of all that the room does, of the recorder's part in that, and of an audit log's hash. */
  readonly microseconds: { room: number; recorder: number; auditHash: number };
}

/** Makes some methods of an object add the time that they take to a count. */
function timeMethods<Target extends object>(target: Target, names: (keyof Target)[], add: (ms: number) => void): void {
  for (const name of names) {
    const method = (target[name] as (...values: unknown[]) => unknown).bind(target);
    const timed = (...values: unknown[]): unknown => {
      const startMs = performance.now();
      const result = method(...values);
      add(performance.now() - startMs);
      return result;
    };
    Object.assign(target, { [name]: timed });
  }
}

/** A deathmatch that lasts just so long, between scripted players whose aim is never still. */
export function playRecorded(players: number, seconds: number, map: string): PlayedMatch {
  const footage: Footage[] = [];
  const match = new VirtualMatch(shooterRules, {
    setup: { bots: "0", map },
    conditions: { mode: "ordered", delayMs: 40, jitterMs: 10 },
    store: (_, done, more) => (footage.push(...more), done()),
  });
  for (let seed = 1; seed <= players; seed++) {
    const person = new Person(seed, FRAME_MS);
    match.join({
      framesPerSecond: 1000 / FRAME_MS,
      script: ({ world, self, entities }, nowMs) => self && person.play(world, self, entities, nowMs),
    });
  }
  match.runUntil(() => match.room.state !== undefined);
  Object.assign(match.state.match, { endTick: seconds * TICK_RATE, scoreLimit: 1000 });
  match.run(WARM_UP_MS);

  const { state } = match.room;
  if (!state?.recorder) throw new Error("The room has no recorder");
  const spentMs = { room: 0, recorder: 0, auditHash: 0 };
  const audit = { hash: digestOf };
  timeMethods(match.room, ["advance"], (ms) => (spentMs.room += ms));
  timeMethods(state.recorder, ["update", "take", "onEvent"], (ms) => (spentMs.recorder += ms));
  timeMethods(audit, ["hash"], (ms) => (spentMs.auditHash += ms));
  match.onTick = () => void audit.hash(state);
  const firstTick = state.tick;
  match.runUntil(() => match.state.match.phase === "over", seconds * 1000);
  const perTick = (ms: number): number => (1000 * ms) / (state.tick - firstTick);
  const { room, recorder, auditHash } = spentMs;
  return {
    file: fileOf(footage),
    microseconds: { room: perTick(room), recorder: perTick(recorder), auditHash: perTick(auditHash) },
  };
}
