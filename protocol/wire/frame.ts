// A frame is one WebSocket message and one CBOR item: a map for the handshake, and a byte string for the link.
import { WireError, type BitWriter } from "./bits";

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

/** Starts a frame that holds a packet of `length` bytes. Written here, since a packet is built in place behind it. */
export function writePacketHead(writer: BitWriter, length: number): void {
  if (length < LENGTH_IN_ONE_BYTE) writer.bits(BYTE_STRING | length, 8);
  else if (length < 256) writer.bits(((BYTE_STRING | LENGTH_IN_ONE_BYTE) << 8) | length, 16);
  else writer.bits(((BYTE_STRING | LENGTH_IN_TWO_BYTES) << 16) | length, 24);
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
