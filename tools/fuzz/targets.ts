import { shooterRules } from "../../game/rules/rules";
import { schema } from "../../game/shared/schema";
import { Room } from "../../party/room/room";
import { eraseRules } from "../../protocol/stepper";
import { readCommands } from "../../protocol/wire/commands";
import { readEvents } from "../../protocol/wire/events";
import { closeReasonOf, readHello, readWelcome, Refusal } from "../../protocol/wire/handshake";
import { layoutOf } from "../../protocol/wire/layout";
import { readClientNotice, readRoomNotice } from "../../protocol/wire/notices";
import { SnapshotReader } from "../../protocol/wire/snapshot-reader";
import { Connection } from "../../web/net/connection";
import type { Corpus } from "./corpus";

export interface Target {
  readonly samples: readonly Uint8Array[];
  /** May throw only a `WireError` or a `Refusal`. `index` is that of the sample which the bytes were made from. */
  feed(bytes: Uint8Array, index: number): unknown;
}

/** A target with a state is brought to it by the real frames before the sample, so it takes only the first few. */
const LEAD_IN = 8;
const layout = layoutOf(schema);

/** A real room. It has no log, so whatever it would have contained is thrown. */
function roomTarget({ handshakes: [hello], packets }: Corpus["up"]): Target {
  const room = new Room<object>(eraseRules({ ...shooterRules, setup: () => shooterRules.setup({ bots: "0" }) }), {
    secret: [1, 2, 3, 4],
    epoch: 1,
  });
  let nowMs = 0;
  let socket: object | undefined;
  const send = (to: object, frame: Uint8Array): void => {
    room.gate.receive(to, frame, nowMs);
    for (const output of room.advance((nowMs += layout.tickMs * 2))) {
      if (!("code" in output) || output.socket !== socket) continue;
      socket = undefined;
      throw new Refusal(closeReasonOf(output.code) ?? "failed", output.reason);
    }
  };
  return {
    samples: packets,
    feed(bytes) {
      if (!socket) {
        room.gate.open((socket = {}), nowMs);
        send(socket, hello);
      }
      send(socket, bytes);
      for (const { x, y, vx, vy, rotation } of room.state?.store.all ?? [])
        if (!Number.isFinite(x + y + vx + vy + rotation)) throw new Error("A value that is not finite got in");
    },
  };
}

function connectionTarget({ handshakes: [welcome], packets }: Corpus["down"]): Target {
  return {
    samples: packets.slice(0, LEAD_IN),
    feed(bytes, index) {
      const connection = new Connection({ layout, token: "", name: "", setup: {} }, () => undefined);
      connection.opened();
      [welcome, ...packets.slice(0, index), bytes].forEach((frame, i) => {
        connection.receive(frame, i * 1000);
        for (const atMs of [0, 250, 500]) connection.poll(i * 1000 + atMs);
      });
    },
  };
}

function snapshotTarget({ latest }: Corpus["down"]): Target {
  return {
    samples: latest.slice(0, LEAD_IN),
    feed(bytes, index) {
      const reader = new SnapshotReader(layout);
      // The next real one is read as well, since it builds on whatever was accepted.
      for (const body of [...latest.slice(0, index), bytes, latest[index + 1]]) reader.read(body);
    },
  };
}

/** Every decoder by itself, and both ends whole. */
export function targetsOf({ up, down }: Corpus): Record<string, Target> {
  return {
    hello: { samples: up.handshakes, feed: (bytes) => readHello(bytes, layout.hash) },
    welcome: { samples: down.handshakes, feed: readWelcome },
    "notice up": { samples: up.reliable, feed: readClientNotice },
    "notice down": { samples: down.reliable, feed: readRoomNotice },
    commands: { samples: up.latest, feed: (bytes) => readCommands(layout, bytes, 0, 0) },
    events: { samples: down.bounded, feed: (bytes) => readEvents(layout, bytes) },
    snapshot: snapshotTarget(down),
    room: roomTarget(up),
    client: connectionTarget(down),
  };
}
