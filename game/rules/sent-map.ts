// The map that a room's host sends, a part at a time.
import { cutText } from "../../protocol/wire/text";
import type { MapData } from "../shared/map";
import { MAP_PART_CHARACTERS, MAX_MAP_PARTS } from "../shared/map-parts";
import { acceptMap } from "../shared/playable";
import { reply } from "./chat";
import { startMatch } from "./modes/match";
import type { Room, Seat } from "./types";

const MAX_REASON_BYTES = 160;

function playMap(room: Room, host: Seat, text: string): void {
  let map: MapData;
  try {
    map = acceptMap(JSON.parse(text));
  } catch (error) {
    const reason = error instanceof SyntaxError ? "The map is not JSON" : (error as Error).message;
    return reply(room, host, "refused", `${cutText(reason, MAX_REASON_BYTES)}.`);
  }
  room.memory.seatsChanged = true;
  room.setWorld(map);
  startMatch(room);
}

/** Takes `mappart NUMBER COUNT TEXT`. Only the last part is answered: by a match on the map, or with why not. */
export function takeMapPart(room: Room, seat: Seat, rest: string): void {
  const { memory } = room;
  const [, first, second, text = ""] = /^(\d+) (\d+) ([!-~]+)$/.exec(rest) ?? [];
  const [number, count] = [Number(first), Number(second)];
  const isHost = seat.id === room.match.host;
  const isPart = number >= 1 && number <= count && count <= MAX_MAP_PARTS && text.length <= MAP_PART_CHARACTERS;
  if (!isHost) return isPart && number < count ? undefined : reply(room, seat, "hostOnly");
  const upload = number === 1 ? { seat: seat.id, count, parts: [] } : memory.upload;
  memory.upload = null;
  if (!isPart) return reply(room, seat, "usage", `mappart NUMBER COUNT TEXT, in up to ${MAX_MAP_PARTS} parts`);
  const follows = upload?.seat === seat.id && upload.count === count && upload.parts.length === number - 1;
  if (follows && number < count) memory.upload = { ...upload, parts: [...upload.parts, text] };
  else if (follows) playMap(room, seat, upload.parts.join("") + text);
  else if (number === count) reply(room, seat, "refused", "A part of the map is missing. Send it again.");
}
