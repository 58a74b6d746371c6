import { shooterRules } from "../../game/rules/rules";
import { PROFILES } from "../../protocol/link/conditioner";
import { Link } from "../../protocol/link/link";
import { isPacket } from "../../protocol/wire/frame";
import { MAX_BYTES_TO_CLIENT } from "../../protocol/wire/notices";
import type { Dice } from "../chaos/dice";
import { VirtualMatch } from "../virtual/match";

/** What really went one way on a socket, as frames and as the messages inside them. */
export interface Traffic {
  readonly handshakes: Uint8Array[];
  readonly packets: Uint8Array[];
  readonly reliable: Uint8Array[];
  readonly bounded: Uint8Array[];
  readonly latest: Uint8Array[];
}

export type Corpus = Record<"up" | "down", Traffic>;

const PLAY_SECONDS = 4;
const INTERESTING_BYTES = [0, 1, 0x1b, 0x40, 0x5b, 0x7f, 0x80, 0x9b, 0xbf, 0xc0, 0xd8, 0xf9, 0xfb, 0xff];

function tap(): Traffic & { add(frame: Uint8Array): void } {
  const traffic: Traffic = { handshakes: [], packets: [], reliable: [], bounded: [], latest: [] };
  const link = new Link(
    { mode: "ordered", followsPeer: true, maxMessageBytes: MAX_BYTES_TO_CLIENT },
    {
      reliable: (message) => traffic.reliable.push(message),
      bounded: (message) => traffic.bounded.push(message),
      latest: (body) => traffic.latest.push(body),
    },
  );
  let nowMs = 0;
  const add = (frame: Uint8Array): void => {
    if (!isPacket(frame)) return void traffic.handshakes.push(frame);
    traffic.packets.push(frame);
    // It must have sent more packets than the frame acks.
    for (let i = 0; i < 4; i++) link.poll((nowMs += 1000));
    link.receive(frame, nowMs);
  };
  return { ...traffic, add };
}

/** Records a client of the shooter as it runs, fires and chats among bots. */
export function recordCorpus(): Corpus {
  const corpus = { up: tap(), down: tap() };
  const match = new VirtualMatch(shooterRules, { conditions: PROFILES.wifi, setup: { bots: "9" } });
  const player = match.join({ script: (_, nowMs) => ({ aim: nowMs / 300, moveX: Math.sin(nowMs / 500), fire: true }) });
  player.onBytes = (frame, direction) => corpus[direction].add(frame);
  for (let second = 0; second < PLAY_SECONDS; second++) {
    for (const text of [`say 你好 ${second}`, "buy rifle", "team blue", "name Ada"]) player.client.send(text);
    match.run(1000);
  }
  return corpus;
}

/** A quarter of the time random bytes, and otherwise the sample with a few faults in it. */
export function mutate(sample: Uint8Array, dice: Dice): Uint8Array {
  if (dice.chance(0.25)) return dice.bytes(dice.below(dice.chance(0.9) ? 24 : 600));
  const bytes = Array.from(sample);
  for (let faults = 1 + dice.below(3); faults > 0; faults--) {
    const at = dice.below(bytes.length);
    const way = dice.below(8);
    if (way < 3) bytes[at] ^= 1 << dice.below(8);
    else if (way === 3) bytes[at] = dice.pick(INTERESTING_BYTES);
    else if (way === 4) bytes.length = at;
    else if (way === 5) bytes.splice(at, 0, ...dice.bytes(1 + dice.below(8)));
    else if (way === 6) bytes.splice(at, 0, ...bytes.slice(dice.below(bytes.length)).slice(0, 32));
    else bytes.fill(dice.pick(INTERESTING_BYTES), at, at + 8);
  }
  return Uint8Array.from(bytes);
}
