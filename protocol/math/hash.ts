/** 128 bits, as four 32-bit words. */
export type Secret = readonly [number, number, number, number];

const block = new Int32Array(16);
const CHACHA_CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574] as const;

function stir(sum: number, addend: number, target: number, rotation: number): void {
  block[sum] += block[addend];
  const mixed = block[target] ^ block[sum];
  block[target] = (mixed << rotation) | (mixed >>> (32 - rotation));
}

function quarterRound(a: number, b: number, c: number, d: number): void {
  stir(a, b, d, 16);
  stir(c, d, b, 12);
  stir(a, b, d, 8);
  stir(c, d, b, 7);
}

/**
 * 32 bits that nobody can foresee without the secret, however many others they have seen: the first word of the
 * ChaCha20 block whose key is the secret twice over, and whose counter and nonce are the four arguments.
 */
export function keyedHash(secret: Secret, a: number, b: number, c: number, d: number): number {
  block.set(CHACHA_CONSTANTS, 0);
  block.set(secret, 4);
  block.set(secret, 8);
  block.set([a, b, c, d], 12);
  for (let round = 0; round < 10; round++) {
    for (let i = 0; i < 4; i++) quarterRound(i, 4 + i, 8 + i, 12 + i);
    for (let i = 0; i < 4; i++) quarterRound(i, 4 + ((i + 1) & 3), 8 + ((i + 2) & 3), 12 + ((i + 3) & 3));
  }
  return (block[0] + CHACHA_CONSTANTS[0]) >>> 0;
}

/** Sixteen hex digits that tell two pieces of plain data apart. Order of keys counts. Not for secrets. */
export function fingerprint(value: unknown): string {
  const text = JSON.stringify(value);
  let first = 0x811c9dc5;
  let second = text.length;
  for (let i = 0; i < text.length; i++) {
    first = Math.imul(first ^ text.charCodeAt(i), 0x01000193);
    second = Math.imul(second + first, 0x9e3779b1) ^ (second >>> 15);
  }
  return [first, second].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
