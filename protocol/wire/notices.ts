// Reliable messages. Each is a CBOR array that starts with its kind.
import { WireError } from "./bits";
import { decodeCbor } from "./cbor";
import { isWholeNumber } from "./handshake";
import { encodeText } from "./text";

export const MAX_COMMAND_STRING_BYTES = 500;
/** The largest message of any kind in each direction. */
export const MAX_BYTES_TO_ROOM = 4096;
export const MAX_BYTES_TO_CLIENT = 256 * 1024;

export type RoomNotice =
  | [kind: "world", serial: number, data: unknown]
  /** Events with a stamp may come again on a later link. */
  | [kind: "events", body: Uint8Array, stamp?: number]
  /** A durable checkpoint covers the command strings up to this one. */
  | [kind: "stored", id: number]
  /** The client shows that it is reading by sending this back. */
  | [kind: "echo", nonce: number]
  /** How many commands to gather into a message. */
  | [kind: "batch", ticks: number];
export type ClientNotice = [kind: "string", id: number, text: string] | [kind: "full"] | [kind: "echo", nonce: number];

function readList(message: Uint8Array): unknown[] {
  const notice = decodeCbor(message);
  return Array.isArray(notice) ? (notice as unknown[]) : [];
}

export function readRoomNotice(message: Uint8Array): RoomNotice {
  const [kind, first, second] = readList(message);
  if (kind === "world" && isWholeNumber(first)) return [kind, first, second];
  if ((kind === "batch" || kind === "stored" || kind === "echo") && isWholeNumber(first)) return [kind, first];
  if (kind === "events" && first instanceof Uint8Array)
    return isWholeNumber(second) ? [kind, first, second] : [kind, first];
  throw new WireError("no such reliable message");
}

export function readClientNotice(message: Uint8Array): ClientNotice {
  const [kind, first, text] = readList(message);
  if (kind === "full") return [kind];
  if (kind === "echo" && isWholeNumber(first)) return [kind, first];
  if (kind !== "string" || !isWholeNumber(first) || typeof text !== "string")
    throw new WireError("no such reliable message");
  if (encodeText(text).length > MAX_COMMAND_STRING_BYTES) throw new WireError("a command string is too long");
  return [kind, first, text];
}
