// @colyseus/schema on the workload, driven as @colyseus/core 0.18's SchemaSerializer
// drives it.
import { Decoder, Encoder, StateView, schema, t } from "@colyseus/schema";
import type { Codec } from "./measure";
import { STRIDE } from "./workload";

Encoder.BUFFER_SIZE = 512 * 1024; // all views of a tick share this buffer

// Rooms with prediction add [uint32 time][uint32 input ack] after the protocol byte.
const TIMED_PREFIX = 8;

function frameOf(body: Uint8Array): Uint8Array {
  const out = Buffer.allocUnsafe(body.length + TIMED_PREFIX).fill(0, 0, 1 + TIMED_PREFIX);
  out.set(body.subarray(1), 1 + TIMED_PREFIX);
  return out;
}

export const colyseus: Codec = ({ players, radius, frames, visible }) => {
  const filtered = radius !== Infinity;
  // The smallest types that hold the values; the id is the map key. t.quantized() is
  // also 8, 16 or 32 bits wide, so it gives the same sizes.
  const Entity = schema(
    {
      type: t.uint8(),
      x: t.uint16(),
      y: t.uint16(),
      vx: t.int8(),
      vy: t.int8(),
      angle: t.uint16(),
      hp: t.uint8(),
      weapon: t.uint8(),
      flags: t.uint8(),
    },
    "Entity",
  );
  const State = schema({ entities: filtered ? t.map(Entity).view() : t.map(Entity) }, "State");

  const state = new State(),
    encoder = new Encoder(state);
  const entities = Array.from({ length: players }, () => new Entity());
  entities.forEach((e, id) => state.entities.set(String(id), e));
  const views = filtered ? entities.map(() => new StateView()) : [];

  function assign(frame: Int16Array): void {
    for (let id = 0, o = 0; id < players; id++, o += STRIDE) {
      const e = entities[id]; // the setters skip unchanged values
      e.type = frame[o + 1];
      e.x = frame[o + 2];
      e.y = frame[o + 3];
      e.vx = frame[o + 4];
      e.vy = frame[o + 5];
      e.angle = frame[o + 6];
      e.hp = frame[o + 7];
      e.weapon = frame[o + 8];
      e.flags = frame[o + 9];
    }
  }

  /** Touches the view only for entities that entered or left. */
  function updateView(view: StateView, was: ArrayLike<number>, now: ArrayLike<number>): void {
    for (let i = 0, j = 0; i < was.length || j < now.length;) {
      if (was[i] === now[j]) {
        i++;
        j++;
      } else if (j === now.length || was[i] < now[j]) view.remove(entities[was[i++]]);
      else view.add(entities[now[j++]]);
    }
  }

  return {
    broadcasts: !filtered,
    encode(tick, send) {
      assign(frames[tick]);
      views.forEach((view, c) => updateView(view, tick ? visible[tick - 1][c] : [], visible[tick][c]));
      const it = { offset: 1 };
      const shared = encoder.encode(it),
        sharedOffset = it.offset;
      for (let c = 0; c < players; c++) {
        send(c, frameOf(filtered ? encoder.encodeView(views[c], sharedOffset, it) : shared));
      }
      encoder.discardChanges();
    },
    decoder() {
      const mirror = new State(),
        decoder = new Decoder(mirror);
      return (bytes) => {
        decoder.decode(bytes, { offset: 1 + TIMED_PREFIX });
        return Array.from(mirror.entities ?? [], ([key, e]) => ({
          id: +key,
          type: e.type,
          x: e.x,
          y: e.y,
          vx: e.vx,
          vy: e.vy,
          angle: e.angle,
          hp: e.hp,
          weapon: e.weapon,
          flags: e.flags,
        }));
      };
    },
  };
};
