// What the viewer is shown of a picture: all of it, or what one player could see.
import { distance, type Point } from "../../protocol/math/point";
import type { Happening } from "../../protocol/recording/happenings";
import type { KnownPlayer, ShooterEvent } from "../../game/shared/schema";
import { SIGHT_METRES, sightCentre, SMOKE_RADIUS } from "../../game/shared/vision";
import { Outlook } from "../scene/outlook";
import type { ShooterEntity, ShooterFrame, ShooterSeat } from "../types";
import type { Picture } from "./film";

/** The viewer sits in the match as a spectator does, in a seat that no room gives out. */
const VIEWER_ID = -1;

class Overview extends Outlook {
  override sees(): boolean {
    return true;
  }
}

function frameOf(picture: Picture, watching: number, events: readonly ShooterEvent[]): ShooterFrame {
  const seat = { id: VIEWER_ID, name: "", team: 0, watching } as ShooterSeat;
  const nothing = { self: undefined, created: [], removed: [], effects: [], starved: false };
  return { ...picture, ...nothing, seats: [seat, ...picture.seats], seatId: VIEWER_ID, events };
}

/** As in play, the dead of a bomb round have a teammate's eyes. */
function eyeFor({ entities, match }: Picture, seatId: number): KnownPlayer | undefined {
  const players = entities.filter((entity) => entity.type === "player");
  const own = players.find(({ id }) => id === seatId);
  if (!own || own.alive || match.mode !== "bomb") return own;
  return players.find(({ alive, team }) => alive && team === own.team) ?? own;
}

/** With no such player, as for a `seatId` of 0, the outlook has no eye and shows everything. */
export function outlookOn(picture: Picture, seatId: number, happenings: readonly Happening<ShooterEvent>[]): Outlook {
  const eye = eyeFor(picture, seatId);
  const events = happenings.filter(({ to }) => to === 0 || to === eye?.id).map(({ event }) => event);
  if (!eye) return new Overview(frameOf(picture, 0, events));

  // A room sends only what is near. The page makes a sound mark of anyone that it holds and cannot see.
  const isNear = (place: Point, metres: number): boolean => distance(sightCentre(eye), place) <= SIGHT_METRES + metres;
  const isKnown = (entity: ShooterEntity): boolean =>
    (entity.type === "player" && entity.team === eye.team) ||
    isNear(entity, entity.type === "smoke" ? SMOKE_RADIUS : 0);
  const known = { ...picture, entities: picture.entities.filter(isKnown) };
  const noticed = events.filter((event) => event.type !== "blast" || event.kind === "bomb" || isNear(event, 0));
  return new Outlook(frameOf(known, eye.id, noticed));
}
