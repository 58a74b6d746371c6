export function expectThat(condition: boolean): asserts condition {
  if (!condition) throw new SyntaxError("The zstd data is damaged");
}

export const highBit = (value: number): number => 31 - Math.clz32(value);

/** `count` bits from a position, the lowest first. Those outside the bytes are 0. */
function bitsAt(bytes: Uint8Array, position: number, count: number): number {
  let value = 0;
  for (let at = position + count - 1; at >= position; at--) value = value * 2 + ((bytes[at >> 3] >> (at & 7)) & 1);
  return value;
}

/** Reads headers, from the start. */
export class ForwardBits {
  #position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  peek(count: number): number {
    return bitsAt(this.bytes, this.#position, count);
  }

  read(count: number): number {
    const value = this.peek(count);
    this.#position += count;
    expectThat(this.#position <= this.bytes.length * 8);
    return value;
  }

  /** Whole bytes, from the next boundary: all that are left, unless `count` is given. */
  take(count?: number): Uint8Array {
    const start = Math.ceil(this.#position / 8);
    const end = count === undefined ? this.bytes.length : start + count;
    expectThat(end <= this.bytes.length);
    this.#position = end * 8;
    return this.bytes.subarray(start, end);
  }
}

/** Reads a coded stream, which runs back from the highest set bit of its last byte. */
export class BackwardBits {
  /** Below 0 once more has been read than there was. */
  left: number;

  constructor(private readonly bytes: Uint8Array) {
    const last = bytes.at(-1) ?? 0;
    expectThat(last > 0);
    this.left = (bytes.length - 1) * 8 + highBit(last);
  }

  peek(count: number): number {
    return bitsAt(this.bytes, this.left - count, count);
  }

  read(count: number): number {
    const value = this.peek(count);
    this.left -= count;
    return value;
  }
}
