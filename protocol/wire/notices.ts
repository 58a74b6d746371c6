// Reliable messages. Each is a CBOR array that starts with its kind.
import { WireError } from "./bits";
import { decodeCbor } from "./cbor";
import { encodeText } from "./text";

export const MAX_COMMAND_STRING_BYTES = 500;
/** The largest message of any kind in each direction. */
export const MAX_BYTES_TO_ROOM = 4096;
export const MAX_BYTES_TO_CLIENT = 256 * 1024;

export type RoomNotice =
  | [kind: "world", serial: number, data: unknown]
  | [kind: "events", body: Uint8Array]
  /** How many commands to gather into a message. */
  | [kind: "batch", ticks: number];
export type ClientNotice = [kind: "string", text: string] | [kind: "full"];

function readList(message: Uint8Array): unknown[] {
  const notice = decodeCbor(message);
  return Array.isArray(notice) ? (notice as unknown[]) : [];
}

export function readRoomNotice(message: Uint8Array): RoomNotice {
  const [kind, first, second] = readList(message);
  if (kind === "world" && typeof first === "number") return [kind, first, second];
  if (kind === "batch" && typeof first === "number") return [kind, first];
  if (kind === "events" && first instanceof Uint8Array) return [kind, first];
  throw new WireError("no such reliable message");
}

export function readClientNotice(message: Uint8Array): ClientNotice {
  const [kind, first] = readList(message);
  if (kind === "full") return [kind];
  if (kind !== "string" || typeof first !== "string") throw new WireError("no such reliable message");
  if (encodeText(first).length > MAX_COMMAND_STRING_BYTES) throw new WireError("a command string is too long");
  return [kind, first];
}
