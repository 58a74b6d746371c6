import { createCipheriv } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { keyedHash } from "../../../protocol/math/hash";

function littleEndian(words) {
  const bytes = Buffer.alloc(4 * words.length);
  words.forEach((word, i) => bytes.writeUInt32LE(word, 4 * i));
  return bytes;
}

test("a keyed hash is the first word of a ChaCha20 block", () => {
  const words = fc.array(fc.nat(0xffff_ffff), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(words, words, (secret, counterAndNonce) => {
      const cipher = createCipheriv("chacha20", littleEndian([...secret, ...secret]), littleEndian(counterAndNonce));
      expect(keyedHash(secret, ...counterAndNonce)).toBe(cipher.update(Buffer.alloc(4)).readUInt32LE());
    }),
    { seed: 1 },
  );
});
