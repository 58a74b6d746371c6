import type { Rules } from "../../../protocol/game";
import { encodeCbor } from "../../../protocol/wire/cbor";
import { PROTOCOL_VERSION, type Hello } from "../../../protocol/wire/handshake";
import { layoutOf } from "../../../protocol/wire/layout";
import { Room } from "../../room/room";

/** What tells one build of a game from another, however it was bundled. */
export interface Build {
  readonly protocol: number;
  readonly schema: string;
  /** The `version` of the rules. */
  readonly version: number;
  /** The hash of a short match with a fixed seed. It misses a change to rules that this match does not reach. */
  readonly behaviour: string;
  /** The world of that match, for a game in which it is the operator's choice. */
  readonly world: unknown;
}

/** Long enough for bots to meet, and less than a socket may stay silent. */
const TRIAL_MS = 10_000;
const builds = new WeakMap<Rules, Build>();

function trialMatch(rules: Rules, schema: string): Pick<Build, "behaviour" | "world"> {
  const room = new Room<string>(rules, { secret: [1, 2, 3, 4], epoch: 1, log: () => undefined });
  const seat = { token: "the-token-of-a-trial", page: 1, name: "", link: "" };
  const hello: Hello = { protocol: PROTOCOL_VERSION, schema, ...seat, mode: "ordered", setup: {} };
  room.gate.open("trial", 0);
  room.gate.receive("trial", encodeCbor(hello), 0);
  for (let nowMs = 0; nowMs < TRIAL_MS; nowMs = room.nextTickAtMs) room.advance(nowMs);
  return { behaviour: room.hash(), world: room.state?.worldData };
}

export function buildOf(rules: Rules): Build {
  const known = builds.get(rules);
  if (known) return known;
  const schema = layoutOf(rules.game.schema).hash;
  const build = {
    protocol: PROTOCOL_VERSION,
    schema,
    version: rules.version ?? 0,
    ...trialMatch(rules, schema),
  };
  builds.set(rules, build);
  return build;
}
