// What the creator of a private room may do, and to whom that passes.
import { Refusal } from "../../protocol/wire/handshake";
import { reply } from "./chat";
import { startMatch } from "./modes/match";
import { isPresent } from "./presence";
import { readSettings, type Settings } from "./settings";
import type { Room, Seat } from "./types";

/** The role goes to whoever has been here longest. One who is only reconnecting keeps it for now. */
export function updateHost(room: Room): void {
  const { match, memory } = room;
  const host = room.seat(match.host);
  if (match.public || (host && !host.bot && isPresent(room, host))) return;
  const people = room.seats.filter(({ bot, connected }) => !bot && connected);
  match.host = people.sort((a, b) => memory.seats[a.id].joinedTick - memory.seats[b.id].joinedTick).at(0)?.id ?? 0;
}

export function kick(room: Room, host: Seat, who: string): void {
  const people = room.seats.filter((seat) => !seat.bot && seat !== host);
  const named = people.filter(({ id, name }) =>
    who.startsWith("#") ? `#${id}` === who : name.toLowerCase() === who.toLowerCase(),
  );
  if (named.length === 1) room.dismiss(named[0]);
  else reply(room, host, "noSuchPlayer", who);
}

/** Changes one of the join link's settings. A new map or mode starts a new match. */
export function changeSetting(room: Room, host: Seat, name: "map" | "mode" | "bots" | "skill", value: string): void {
  const { match, memory } = room;
  if (value === "") return reply(room, host, "usage", `${name} VALUE`);
  let settings: Settings;
  try {
    settings = readSettings({ mode: match.mode, [name]: value });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return reply(room, host, "refused", error.message);
  }
  memory.seatsChanged = true;
  if (name === "bots") return void (match.bots = settings.bots ?? -1);
  if (name === "skill") {
    match.skill = settings.skill;
    for (const seat of room.seats) if (seat.bot) room.dismiss(seat);
    return;
  }
  match.mode = settings.mode;
  if (name === "map") room.setWorld(settings.map);
  startMatch(room);
}
