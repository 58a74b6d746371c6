import { MAX_NAME_BYTES } from "../../protocol/wire/layout";
import { cutText } from "../../protocol/wire/text";
import { MAX_CHAT_BYTES, MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS, PHRASES, type Reply } from "../shared/schema";
import { TICK_RATE } from "../shared/weapons";
import type { Room, Seat } from "./types";

/** A seat may say this many things at once, and one a second after that. */
const TALK_BURST = 20;
const PHRASES_FOR_ALL: readonly string[] = ["nice", "again"];

export function reply(room: Room, seat: Seat, code: Reply, detail = ""): void {
  room.emit({ type: "reply", code, detail }, seat);
}

/** Whether the seat may do one more thing that everyone is sent. If not, it is told so. */
function mayTalk(room: Room, seat: Seat): boolean {
  const memory = room.memory.seats[seat.id];
  const quietTick = Math.max(memory.quietTick, room.tick) + TICK_RATE;
  const allowed = quietTick <= room.tick + TALK_BURST * TICK_RATE;
  if (allowed) memory.quietTick = quietTick;
  else reply(room, seat, "tooFast");
  return allowed;
}

/** Spectators, and the dead of a round that is still being played, see what the living do not. */
function isOutOfPlay({ match }: Room, seat: Seat): boolean {
  if (match.phase === "over" || match.phase === "roundOver") return false;
  return seat.team === 0 || (match.mode === "bomb" && !seat.alive);
}

export function say(room: Room, seat: Seat, line: string, teamOnly: boolean, phrase = false): void {
  const text = cutText(line, MAX_CHAT_BYTES, MAX_CHAT_CHARACTERS);
  if (text === "" || !mayTalk(room, seat)) return;
  const dead = isOutOfPlay(room, seat);
  for (const reader of room.seats) {
    if ((teamOnly && reader.team !== seat.team) || (dead && !isOutOfPlay(room, reader))) continue;
    room.emit({ type: "chat", from: seat.id, name: seat.name, text, phrase, teamOnly, dead }, reader);
  }
}

export function sayPhrase(room: Room, seat: Seat, name: string): void {
  const phrase = PHRASES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (phrase) say(room, seat, phrase, !PHRASES_FOR_ALL.includes(phrase), true);
  else reply(room, seat, "usage", `phrase ${PHRASES.join("|")}`);
}

export function setName(seat: Seat, name: string): void {
  seat.name = cutText(name, MAX_NAME_BYTES, MAX_NAME_CHARACTERS).trim() || `Player ${seat.id}`;
}

/** Everyone reads the scoreboard, so a new name would be a way for the dead to talk to the living. */
export function rename(room: Room, seat: Seat, name: string): void {
  if (name === "") reply(room, seat, "usage", "name NAME");
  else if (isOutOfPlay(room, seat)) reply(room, seat, "refused", "Only those who are in play can change their name.");
  else if (mayTalk(room, seat)) setName(seat, name);
}
