import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { unpackZstd } from "../../../tools/tiled/zstd/frame";

/** Made by the zstd program from the inputs that their names say, with the SHA-256 of each input. */
const FRAMES = JSON.parse(readFileSync("test/fixtures/zstd-frames.json", "utf8"));

it.each(FRAMES)("unpacks $name, and stops one byte short of it", ({ frame, bytes, sha256 }) => {
  const packed = Buffer.from(frame, "base64");
  expect(createHash("sha256").update(unpackZstd(packed, bytes)).digest("hex")).toBe(sha256);
  expect(() => unpackZstd(packed, bytes - 1)).toThrow(RangeError);
  expect(() => unpackZstd(packed.subarray(0, -1), bytes)).toThrow(SyntaxError);
});

it("stops at the first copy that is too long, of thousands in one block", () => {
  const block = [8, 97, 139, 184, 0x54, 1, 0, 52, ...Array(6000).fill(255), 1];
  const header = (block.length << 3) | 5;
  const frame = [0x28, 0xb5, 0x2f, 0xfd, 0, 0xf8, header & 255, header >> 8, 0, ...block];
  expect(() => unpackZstd(Uint8Array.from(frame), 1024)).toThrow(RangeError);
});
