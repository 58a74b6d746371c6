import { Room } from "../../party/room/room";
import { eraseRules } from "../../protocol/stepper";
import { helloFrame } from "./matches";
import { orchardRules } from "./orchard";
import { parseCbor } from "./plain-cbor";

/** A room with no clients: a test hands it frames, and reads what each socket was sent and how it was closed. */
export class BareRoom {
  nowMs = 0;
  #tokens = 0;

  constructor(rules = orchardRules, options = {}) {
    this.room = new Room(eraseRules(rules), { secret: [1, 2, 3, 4], epoch: 1, ...options });
  }

  open() {
    const socket = { items: [], closed: undefined };
    this.room.gate.open(socket, this.nowMs);
    return socket;
  }

  /** Opens a socket, says hello and runs one tick. */
  greet(changes = {}) {
    const socket = this.open();
    this.send(socket, helloFrame({ token: `token-of-a-socket-${++this.#tokens}`, ...changes }));
    this.tick();
    return socket;
  }

  send(socket, frame) {
    this.room.gate.receive(socket, frame, this.nowMs);
  }

  tick(count = 1) {
    for (let i = 0; i < count; i++) {
      this.nowMs = Math.max(this.nowMs, this.room.nextTickAtMs);
      for (const { socket, frame, ...closed } of this.room.advance(this.nowMs)) {
        if (frame) socket.items.push(parseCbor(frame));
        else socket.closed = closed;
      }
    }
  }
}
