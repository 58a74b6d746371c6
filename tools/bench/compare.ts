import { cbor } from "./cbor";
import { colyseus } from "./colyseus";
import { measure, verify, type Measure } from "./measure";
import { sightline } from "./sightline";
import { generate } from "./workload";

const CODECS = { sightline, colyseus, cbor };
/** TCP, TLS and WebSocket headers, for each packet. */
const TRANSPORT_BYTES = 64;

export interface Result extends Measure {
  codec: keyof typeof CODECS;
  players: number;
  /** `null` if all see all. */
  radius: number | null;
}

/** Measures every codec on one workload, and checks all that each sent. */
export function compare(players: number, radius: number | null, seed: number, seconds: number): Result[] {
  const workload = generate({ players, radius: radius ?? Infinity, seed, seconds });
  const measures = measure(Object.values(CODECS), workload);
  for (const codec of Object.values(CODECS)) verify(codec, workload);
  return (Object.keys(CODECS) as Result["codec"][]).map((codec, i) => ({ codec, players, radius, ...measures[i] }));
}

/** How many times better than Colyseus a result is. */
export function ratios(result: Result, all: readonly Result[]): Record<"payload" | "withHeaders" | "time", number> {
  const peer = all.find((r) => r.codec === "colyseus" && r.players === result.players && r.radius === result.radius);
  if (!peer) throw new Error("There is no result for Colyseus to compare with");
  const onWire = (r: Result): number => r.bytesPerClientSecond + TRANSPORT_BYTES * r.framesPerClientSecond;
  return {
    payload: peer.bytesPerClientSecond / result.bytesPerClientSecond,
    withHeaders: onWire(peer) / onWire(result),
    time: peer.medianMicrosPerTick / result.medianMicrosPerTick,
  };
}
