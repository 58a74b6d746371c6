import { MAX_NAME_BYTES } from "../../protocol/wire/layout";
import { cutText } from "../../protocol/wire/text";
import { MAX_CHAT_BYTES, MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS } from "../shared/schema";
import { TICK_RATE } from "../shared/weapons";
import type { Room, Seat } from "./types";

/** A seat may say this many things at once, and one a second after that. */
const TALK_BURST = 20;

export function reply(room: Room, seat: Seat, code: string, detail = ""): void {
  room.emit({ type: "reply", code, detail }, seat);
}

/** Whether the seat may say one more thing that everyone is sent. If not, it is told so. */
function mayTalk(room: Room, seat: Seat): boolean {
  const memory = room.memory.seats[seat.id];
  const quietTick = Math.max(memory.quietTick, room.tick) + TICK_RATE;
  const allowed = quietTick <= room.tick + TALK_BURST * TICK_RATE;
  if (allowed) memory.quietTick = quietTick;
  else reply(room, seat, "tooFast");
  return allowed;
}

export function say(room: Room, seat: Seat, line: string): void {
  const text = cutText(line, MAX_CHAT_BYTES, MAX_CHAT_CHARACTERS);
  if (text !== "" && mayTalk(room, seat))
    room.emit({ type: "chat", from: seat.id, name: seat.name, text, teamOnly: false, dead: false });
}

export function setName(seat: Seat, name: string): void {
  seat.name = cutText(name, MAX_NAME_BYTES, MAX_NAME_CHARACTERS).trim() || `Player ${seat.id}`;
}

export function rename(room: Room, seat: Seat, name: string): void {
  if (mayTalk(room, seat)) setName(seat, name);
}
