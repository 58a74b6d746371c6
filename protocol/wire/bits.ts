/** Bytes that do not follow the wire format. Decoders throw nothing else. */
export class WireError extends Error {}

/** The longest run of zeros that starts an exp-Golomb code, which keeps every value within 32 bits. */
const MAX_GOLOMB_BITS = 31;

/** Writes bits, most significant first. One writer can serve many messages: `finish` empties it. */
export class BitWriter {
  #bytes: Uint8Array<ArrayBuffer>;
  #length = 0;
  /** The bits that do not fill a byte yet are the low `#pendingBits` of this. */
  #pending = 0;
  #pendingBits = 0;

  constructor(capacityBytes = 1024) {
    this.#bytes = new Uint8Array(capacityBytes);
  }

  get bitLength(): number {
    return this.#length * 8 + this.#pendingBits;
  }

  /** Writes an unsigned value that fits in `count` bits, up to 32. */
  bits(value: number, count: number): void {
    if (count > 24) {
      this.bits(value >>> 16, count - 16);
      this.bits(value & 0xffff, 16);
      return;
    }
    if (this.#length + 4 > this.#bytes.length) this.#grow();
    const pending = (this.#pending << count) | value;
    let pendingBits = this.#pendingBits + count;
    while (pendingBits >= 8) {
      pendingBits -= 8;
      this.#bytes[this.#length++] = pending >>> pendingBits;
    }
    this.#pending = pending & 0xff;
    this.#pendingBits = pendingBits;
  }

  /** Writes one bit and returns it, so that a branch and its flag cannot disagree. */
  flag(set: boolean): boolean {
    this.bits(set ? 1 : 0, 1);
    return set;
  }

  /** Exp-Golomb: small values are short. A higher `order` costs small values more and large ones less. */
  unsigned(value: number, order = 0): void {
    const shifted = value + (1 << order);
    const width = 32 - Math.clz32(shifted);
    this.bits(0, width - 1 - order);
    this.bits(shifted, width);
  }

  /** Exp-Golomb over 0, -1, 1, -2, 2 and so on. */
  signed(value: number, order = 0): void {
    this.unsigned(value < 0 ? -2 * value - 1 : 2 * value, order);
  }

  bytes(source: Uint8Array, start = 0, end = source.length): void {
    for (let i = start; i < end; i++) this.bits(source[i], 8);
  }

  /** Copies all that another writer holds. */
  append(other: BitWriter): void {
    const last = other.#length - 1;
    const tailBits = other.#pendingBits;
    const tail = other.#pending & ((1 << tailBits) - 1);
    if (last < 0) return this.bits(tail, tailBits);
    this.bytes(other.#bytes, 0, last);
    this.bits((other.#bytes[last] << tailBits) | tail, 8 + tailBits);
  }

  clear(): void {
    this.#length = this.#pendingBits = 0;
  }

  /** Pads with zeros to a whole byte, and returns the message in a buffer of its own. */
  finish(): Uint8Array<ArrayBuffer> {
    this.bits(0, -this.#pendingBits & 7);
    // For a message of a few bytes, this loop is several times as fast as `slice`.
    const message = new Uint8Array(this.#length);
    for (let i = 0; i < message.length; i++) message[i] = this.#bytes[i];
    this.#length = 0;
    return message;
  }

  #grow(): void {
    const larger = new Uint8Array(this.#bytes.length * 2);
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

/** Reads what `BitWriter` wrote. */
export class BitReader {
  #position: number;

  constructor(
    private readonly source: Uint8Array,
    startByte = 0,
  ) {
    this.#position = startByte * 8;
  }

  get bytesLeft(): number {
    return this.source.length - ((this.#position + 7) >> 3);
  }

  bits(count: number): number {
    if (this.#position + count > this.source.length * 8) throw new WireError("the message ends too soon");
    let value = 0;
    while (count > 0) {
      const available = 8 - (this.#position & 7);
      const taken = count < available ? count : available;
      value = (value << taken) | ((this.source[this.#position >> 3] >> (available - taken)) & ((1 << taken) - 1));
      this.#position += taken;
      count -= taken;
    }
    return value >>> 0;
  }

  flag(): boolean {
    return this.bits(1) === 1;
  }

  unsigned(order = 0): number {
    let width = order;
    while (!this.flag()) if (++width > MAX_GOLOMB_BITS) throw new WireError("a number is too long");
    return ((1 << width) >>> 0) + this.bits(width) - (1 << order);
  }

  signed(order = 0): number {
    const folded = this.unsigned(order);
    return folded & 1 ? -(folded + 1) / 2 : folded / 2;
  }

  bytes(count: number): Uint8Array {
    if (count > this.bytesLeft) throw new WireError("the message ends too soon");
    const bytes = new Uint8Array(count);
    for (let i = 0; i < count; i++) bytes[i] = this.bits(8);
    return bytes;
  }

  /** Insists that nothing but padding is left. */
  finish(): void {
    if (this.bytesLeft > 0) throw new WireError("the message has bytes after its end");
  }
}
