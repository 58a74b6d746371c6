import { nextRandom, seedRandom, type RandomState } from "../../protocol/math/random";

export class Dice {
  readonly #state: RandomState;

  constructor(seed: number) {
    this.#state = seedRandom(seed);
  }

  between(low: number, high: number): number {
    return low + nextRandom(this.#state) * (high - low);
  }

  below(count: number): number {
    return Math.floor(this.between(0, count));
  }

  chance(share: number): boolean {
    return nextRandom(this.#state) < share;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  bytes(length: number): Uint8Array {
    return Uint8Array.from({ length }, () => this.below(256));
  }
}
