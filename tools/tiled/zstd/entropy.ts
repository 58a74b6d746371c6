// Zstandard's two codes: finite state entropy, and Huffman's.
import { BackwardBits, expectThat, ForwardBits, highBit } from "./bits";

/** It has 2^log states. Each gives a symbol, and the next state is `base` plus that many `bits` of the stream. */
export interface Table {
  readonly log: number;
  readonly states: readonly { symbol: number; bits: number; base: number }[];
}

const MAX_WEIGHTS_LOG = 6;
const MAX_HUFFMAN_BITS = 11;

/** A count of -1 stands for a symbol that is rarer than one in the table's size. */
export function stateTable(log: number, counts: readonly number[]): Table {
  const size = 1 << log;
  const symbols = Array<number>(size);
  let common = size;
  counts.forEach((count, symbol) => count < 0 && (symbols[--common] = symbol));
  let position = 0;
  counts.forEach((count, symbol) => {
    for (let i = 0; i < count; i++) {
      symbols[position] = symbol;
      do position = (position + (size >> 1) + (size >> 3) + 3) & (size - 1);
      while (position >= common);
    }
  });
  const next = counts.map(Math.abs);
  const states = symbols.map((symbol) => {
    const rank = next[symbol]++;
    const bits = log - highBit(rank);
    return { symbol, bits, base: (rank << bits) - size };
  });
  return { log, states };
}

export function readStateTable(input: ForwardBits, maxLog: number, maxSymbols: number): Table {
  const log = input.read(4) + 5;
  expectThat(log <= maxLog);
  const counts: number[] = [];
  for (let left = 1 << log; left > 0;) {
    // The smallest values take one bit less.
    const bits = highBit(left + 1);
    const short = (2 << bits) - 2 - left;
    let value = input.read(bits);
    if (value >= short && input.read(1)) value += (1 << bits) - short;
    counts.push(value - 1);
    left -= Math.abs(value - 1);
    for (let zeros = 3; value === 1 && zeros === 3 && counts.length <= maxSymbols;)
      counts.push(...Array<number>((zeros = input.read(2))).fill(0));
    expectThat(counts.length <= maxSymbols);
  }
  input.take(0);
  return stateTable(log, counts);
}

/** Two states take turns, until the stream runs out. */
function readCodedWeights(input: ForwardBits): number[] {
  const { log, states } = readStateTable(input, MAX_WEIGHTS_LOG, MAX_HUFFMAN_BITS + 2);
  const stream = new BackwardBits(input.take());
  let [state, other] = [stream.read(log), stream.read(log)];
  const weights: number[] = [];
  do {
    const { symbol, bits, base } = states[state];
    expectThat(weights.push(symbol) < 255);
    [state, other] = [other, base + stream.read(bits)];
  } while (stream.left >= 0);
  return [...weights, states[state].symbol];
}

/** Here a state is the next `log` bits of the stream. */
export function readHuffmanTable(input: ForwardBits): Table {
  const header = input.read(8);
  const weights =
    header < 128
      ? readCodedWeights(new ForwardBits(input.take(header)))
      : [...input.take((header - 126) >> 1)].flatMap((byte) => [byte >> 4, byte & 15]).slice(0, header - 127);
  const total = weights.reduce((sum, weight) => sum + ((1 << weight) >> 1), 0);
  const log = highBit(total) + 1;
  // The last weight is left out: it is what brings the total to a power of two.
  const rest = (1 << log) - total;
  expectThat(total > 0 && log <= MAX_HUFFMAN_BITS && (rest & (rest - 1)) === 0);
  weights.push(highBit(rest) + 1);
  const states: Table["states"][number][] = [];
  for (let weight = 1; weight <= log; weight++) {
    weights.forEach((own, symbol) => {
      const state = { symbol, bits: log + 1 - weight, base: 0 };
      for (let i = 0; own === weight && i < 1 << (weight - 1); i++) states.push(state);
    });
  }
  return { log, states };
}

export function readHuffmanStream({ log, states }: Table, bytes: Uint8Array, output: Uint8Array): void {
  const stream = new BackwardBits(bytes);
  for (let i = 0; i < output.length; i++) {
    const { symbol, bits } = states[stream.peek(log)];
    output[i] = symbol;
    stream.left -= bits;
  }
  expectThat(stream.left === 0);
}
