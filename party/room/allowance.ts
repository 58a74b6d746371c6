/** A rate limit that lets a burst through: it holds up to `burst` and refills at `perUnit` for each unit of time. */
export class Allowance {
  #left: number;
  #at: number | undefined;

  constructor(
    private readonly burst: number,
    private readonly perUnit: number,
  ) {
    this.#left = burst;
  }

  /** Takes `amount` if that much is left. */
  take(now: number, amount = 1): boolean {
    this.#left = Math.min(this.burst, this.#left + Math.max(0, now - (this.#at ?? now)) * this.perUnit);
    this.#at = now;
    if (this.#left < amount) return false;
    this.#left -= amount;
    return true;
  }
}
