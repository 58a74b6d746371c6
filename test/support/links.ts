import { Conditioner, PERFECT } from "../../protocol/link/conditioner";
import { Link } from "../../protocol/link/link";
import { readPacket } from "../../protocol/link/packet";

const STEP_MS = 16;

/** A message that says which it is in every part of it. */
export const message = (number, bytes = 4) =>
  Uint8Array.from({ length: bytes }, (_, i) => (number >> (8 * (i % 2))) + (i >> 1));
export const numberOf = (bytes) => bytes[0] + 256 * bytes[1];

function end(options, conditions, seed) {
  const got = { reliable: [], bounded: [], latest: [] };
  const link = new Link(
    { mode: conditions.mode, maxMessageBytes: 100_000, ...options },
    {
      reliable: (bytes) => got.reliable.push(bytes),
      bounded: (bytes) => got.bounded.push(bytes),
      latest: (bytes) => got.latest.push(bytes),
    },
  );
  return { link, got, sent: [], path: new Conditioner(conditions, seed), drops: () => false };
}

/** Two ends of a link under virtual time. Each lists what it `got` and the packets that it `sent`. */
export class LinkPair {
  nowMs = 0;

  constructor(conditions = PERFECT, { seed = 1, ...options } = {}) {
    this.room = end({ followsPeer: true, ...options }, conditions, seed);
    this.client = end({ followsPeer: false, ...options }, conditions, seed + 1000);
  }

  run(durationMs, eachStep = () => undefined) {
    for (const endMs = this.nowMs + durationMs; this.nowMs < endMs; this.nowMs += STEP_MS) {
      eachStep();
      this.#carry(this.room, this.client);
      this.#carry(this.client, this.room);
    }
  }

  /** Loses all that is under way, as a dead socket does. */
  reconnect() {
    for (const { link, path } of [this.room, this.client]) {
      path.clear();
      link.reconnect(path.conditions.mode);
    }
  }

  #carry(from, to) {
    for (const frame of from.link.poll(this.nowMs)) {
      const packet = { ...readPacket(frame), atMs: this.nowMs, frameBytes: frame.length };
      from.sent.push(packet);
      if (!from.drops(packet)) from.path.send(frame, this.nowMs);
    }
    for (let frame; (frame = from.path.receive(this.nowMs));) to.link.receive(frame, this.nowMs);
  }
}
