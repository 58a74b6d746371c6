import { turnBetween } from "../protocol/math/trig";
import { ammoOf } from "../game/shared/handling";
import type { Play } from "./play";

/** What this client knows, for tests and tools. Positions are in metres, as last drawn. */
export interface Inspection {
  status: "menu" | "connecting" | "playing" | "reconnecting" | "closed";
  tick: number;
  self: {
    id: number;
    team: number;
    x: number;
    y: number;
    aim: number;
    hp: number;
    ammo: number;
    alive: boolean;
  } | null;
  entities: { id: number; type: string; team?: number; x: number; y: number }[];
  chat: { name: string; text: string }[];
  net: { rttMs: number; bufferMs: number; corrections: number };
}

/** Everything in the result is a copy. */
export function inspect(play: Play | undefined): Inspection {
  if (!play) {
    const status = document.querySelector(".front")
      ? "menu"
      : document.querySelector(".notice")
        ? "closed"
        : "connecting";
    return { status, tick: 0, self: null, entities: [], chat: [], net: { rttMs: 0, bufferMs: 0, corrections: 0 } };
  }
  const { client, frame } = play;
  const { roundTripMs, bufferMs, corrections } = client.net;
  const self = frame?.self;
  return {
    status: client.status === "playing" && !frame ? "connecting" : client.status,
    tick: client.tick,
    self: self
      ? {
          id: self.id,
          team: self.team,
          x: self.x,
          y: self.y,
          aim: turnBetween(0, self.rotation),
          hp: self.hp,
          ammo: ammoOf(self),
          alive: self.alive,
        }
      : null,
    entities: (frame?.entities ?? [])
      .filter((entity) => entity !== self)
      .map((entity) => ({
        id: entity.id,
        type: entity.type,
        ...(entity.type === "player" && { team: entity.team }),
        x: entity.x,
        y: entity.y,
      })),
    chat: play.hud.chat.said.map(({ name, text }) => ({ name, text })),
    net: { rttMs: roundTripMs, bufferMs, corrections },
  };
}
