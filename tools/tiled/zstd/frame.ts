// A Zstandard (RFC 8878) decoder that checks each copy against a bound before it makes it. Browsers have none built
// in, the page's policy forbids WebAssembly, and fzstd copies first: 6 kB of input keeps it busy for seconds.
import { BackwardBits, expectThat, ForwardBits } from "./bits";
import { readHuffmanStream, readHuffmanTable, readStateTable, stateTable, type Table } from "./entropy";

const MAGIC = 0xfd2fb528;
/** Each block may bring new tables, which take time to build. No encoder makes blocks as small as this. */
const MIN_MEAN_BLOCK_BYTES = 256;

const times = (count: number, value: number): number[] => Array<number>(count).fill(value);

/** Each code stands for a range of lengths, which begins where the last ended and is 2^bits wide. */
function lengthCodes(first: number, extraBits: number[]): { base: number; bits: number }[] {
  let next = first;
  return extraBits.map((bits) => ({ base: (next += 1 << bits) - (1 << bits), bits }));
}

const LITERAL_LENGTHS = lengthCodes(0, [
  ...times(16, 0),
  1,
  1,
  1,
  1,
  2,
  2,
  3,
  3,
  4,
  6,
  7,
  8,
  9,
  10,
  11,
  12,
  13,
  14,
  15,
  16,
]);
const MATCH_LENGTHS = lengthCodes(3, [
  ...times(32, 0),
  1,
  1,
  1,
  1,
  2,
  2,
  3,
  3,
  4,
  4,
  5,
  7,
  8,
  9,
  10,
  11,
  12,
  13,
  14,
  15,
  16,
]);
/** For literal lengths, offsets and match lengths. */
const CODES = [
  {
    maxLog: 9,
    symbols: 36,
    usual: stateTable(6, [4, 3, ...times(11, 2), 1, 1, 1, ...times(9, 2), 3, 2, ...times(5, 1), ...times(4, -1)]),
  },
  { maxLog: 8, symbols: 32, usual: stateTable(5, [...times(6, 1), 2, 2, 2, ...times(15, 1), ...times(5, -1)]) },
  { maxLog: 9, symbols: 53, usual: stateTable(6, [1, 4, 3, ...times(6, 2), ...times(37, 1), ...times(7, -1)]) },
];

class Frame {
  readonly #output: Uint8Array;
  #length = 0;
  /** What a block may take over from the one before. */
  #huffman: Table | undefined;
  #tables: Table[] = [];
  #offsets = [1, 4, 8];

  constructor(maxBytes: number) {
    this.#output = new Uint8Array(maxBytes);
  }

  read(input: ForwardBits): Uint8Array {
    expectThat(input.read(32) === MAGIC);
    const [dictionary, hasChecksum, reserved, isOneSegment, sizeFlag] = [2, 1, 2, 1, 2].map((bits) => input.read(bits));
    expectThat(dictionary === 0 && (reserved & 1) === 0);
    input.take(1 - isOneSegment + (sizeFlag ? 1 << sizeFlag : isOneSegment));
    for (let blocks = 0, isLast = 0; !isLast; blocks++) {
      expectThat(blocks <= 1 + this.#output.length / MIN_MEAN_BLOCK_BYTES);
      isLast = input.read(1);
      const [kind, size] = [input.read(2), input.read(21)];
      expectThat(kind < 3);
      if (kind === 0) this.#claim(size).set(input.take(size));
      else if (kind === 1) this.#claim(size).fill(input.read(8));
      else this.#readBlock(new ForwardBits(input.take(size)));
    }
    expectThat(input.take().length === 4 * hasChecksum);
    return this.#output.subarray(0, this.#length);
  }

  #checkRoom(bytes: number): void {
    if (this.#length + bytes > this.#output.length) throw new RangeError("The zstd data unpacks to too much");
  }

  #claim(bytes: number): Uint8Array {
    this.#checkRoom(bytes);
    return this.#output.subarray(this.#length, (this.#length += bytes));
  }

  #readLiterals(input: ForwardBits): Uint8Array {
    const kind = input.read(2);
    if (kind < 2) {
      const size = input.read(1) === 0 ? input.read(5) : input.read(input.read(1) ? 20 : 12);
      this.#checkRoom(size);
      return kind === 0 ? input.take(size) : new Uint8Array(size).fill(input.read(8));
    }
    const format = input.read(2);
    const sizeBits = [10, 10, 14, 18][format];
    const size = input.read(sizeBits);
    this.#checkRoom(size);
    const coded = new ForwardBits(input.take(input.read(sizeBits)));
    const table = (this.#huffman = kind === 2 ? readHuffmanTable(coded) : this.#huffman);
    expectThat(table !== undefined);
    const lengths = format === 0 ? [undefined] : [coded.read(16), coded.read(16), coded.read(16), undefined];
    const share = Math.ceil(size / lengths.length);
    const literals = new Uint8Array(size);
    lengths.forEach((bytes, i) =>
      readHuffmanStream(table, coded.take(bytes), literals.subarray(i * share, (i + 1) * share)),
    );
    return literals;
  }

  #readTables(input: ForwardBits): Table[] {
    const modes = input.read(8);
    return CODES.map(({ maxLog, symbols, usual }, i) => {
      const mode = (modes >> (6 - 2 * i)) & 3;
      if (mode === 0) return usual;
      if (mode === 2) return readStateTable(input, maxLog, symbols);
      const table = mode === 3 ? this.#tables.at(i) : { log: 0, states: [{ symbol: input.read(8), bits: 0, base: 0 }] };
      expectThat(table !== undefined && table.states[0].symbol < symbols);
      return table;
    });
  }

  /** The values 1 to 3 name one of the last three offsets. */
  #offsetFor(value: number, literalCount: number): number {
    const offsets = this.#offsets;
    const index = value > 3 ? 3 : value - (literalCount > 0 ? 1 : 0);
    const offset = value > 3 ? value - 3 : index === 3 ? offsets[0] - 1 : offsets[index];
    offsets.splice(Math.min(index, 2), 1);
    offsets.unshift(offset);
    return offset;
  }

  /** A block is literals, and sequences: each takes some of the literals, and then repeats some earlier output. */
  #readBlock(input: ForwardBits): void {
    const literals = new ForwardBits(this.#readLiterals(input));
    const first = input.read(8);
    const count = first < 128 ? first : first < 255 ? ((first - 128) << 8) + input.read(8) : 0x7f00 + input.read(16);
    if (count > 0) {
      const tables = (this.#tables = this.#readTables(input));
      const stream = new BackwardBits(input.take());
      const states = tables.map(({ log, states }) => states[stream.read(log)]);
      const lengthOf = ({ base, bits }: { base: number; bits: number }): number => base + stream.read(bits);
      for (let left = count; left > 0; left--) {
        const offsetValue = 2 ** states[1].symbol + stream.read(states[1].symbol);
        const matchBytes = lengthOf(MATCH_LENGTHS[states[2].symbol]);
        const literalBytes = lengthOf(LITERAL_LENGTHS[states[0].symbol]);
        this.#claim(literalBytes).set(literals.take(literalBytes));
        this.#repeat(this.#offsetFor(offsetValue, literalBytes), matchBytes);
        if (left > 1) for (const i of [0, 2, 1]) states[i] = tables[i].states[lengthOf(states[i])];
      }
      expectThat(stream.left === 0);
    }
    const rest = literals.take();
    this.#claim(rest.length).set(rest);
  }

  #repeat(offset: number, bytes: number): void {
    expectThat(offset > 0 && offset <= this.#length);
    this.#checkRoom(bytes);
    for (let i = 0; i < bytes; i++, this.#length++) this.#output[this.#length] = this.#output[this.#length - offset];
  }
}

/**
 * Unpacks one frame that needs no dictionary. Throws a RangeError as soon as it would pass `maxBytes`, and a
 * SyntaxError if it is damaged. Tiled writes no checksum, and one that is there is not compared.
 */
export function unpackZstd(bytes: Uint8Array, maxBytes: number): Uint8Array {
  return new Frame(maxBytes).read(new ForwardBits(bytes));
}
