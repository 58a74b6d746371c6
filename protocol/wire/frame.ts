// A frame is one WebSocket message and one CBOR item: a map for the handshake, and a byte string for the link.
import { WireError } from "./bits";

/** The least datagram that IPv4 must carry, less its IP and UDP headers: a frame fits any transport. */
export const MAX_FRAME_BYTES = 548;
/** What is left after the longest head of a CBOR byte string that a frame needs. */
export const MAX_PACKET_BYTES = MAX_FRAME_BYTES - 3;

const BYTE_STRING = 0x40;
const LENGTH_IN_ONE_BYTE = 24;
const LENGTH_IN_TWO_BYTES = 25;

export function isPacket(frame: Uint8Array): boolean {
  return (frame[0] & 0xe0) === BYTE_STRING;
}

/** A frame whose last `length` bytes are left for a packet, which is then built in place. */
export function blankFrame(length: number): Uint8Array<ArrayBuffer> {
  const start = length < LENGTH_IN_ONE_BYTE ? 1 : length < 256 ? 2 : 3;
  const frame = new Uint8Array(start + length);
  frame[0] = BYTE_STRING | (start === 1 ? length : start === 2 ? LENGTH_IN_ONE_BYTE : LENGTH_IN_TWO_BYTES);
  if (start === 3) frame[1] = length >> 8;
  if (start > 1) frame[start - 1] = length;
  return frame;
}

/** Checks that the frame is one whole byte string, and returns where its content starts. */
export function packetStart(frame: Uint8Array): number {
  const info = frame[0] & 31;
  const start = info < LENGTH_IN_ONE_BYTE ? 1 : info === LENGTH_IN_ONE_BYTE ? 2 : 3;
  const length = start === 1 ? info : start === 2 ? frame[1] : frame[1] * 256 + frame[2];
  if (!isPacket(frame) || info > LENGTH_IN_TWO_BYTES || start + length !== frame.length) {
    throw new WireError("not exactly one CBOR byte string");
  }
  return start;
}
