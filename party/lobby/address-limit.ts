import { Allowance } from "../room/allowance";

const QUOTA_PERIOD_MS = 10 * 60_000;
/** Beyond this, the address that has been quiet longest is forgotten. */
export const MAX_ADDRESSES = 10_000;
const IPV6_GROUPS = 8;
/** One subscriber has a whole /64 to choose from. */
const SUBSCRIBER_GROUPS = 4;

function subscriberOf(address: string): string {
  if (!address.includes(":") || address.includes(".")) return address;
  const [head, tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = Array<string>(Math.max(0, IPV6_GROUPS - head.length - tail.length)).fill("0");
  const groups = [...head, ...zeros, ...tail].slice(0, SUBSCRIBER_GROUPS);
  return groups.map((group) => parseInt(group, 16)).join(":");
}

/** Lets each address do a thing `quota` times at once, and as often again over each ten minutes. */
export class AddressLimit {
  readonly #allowances = new Map<string, Allowance>();

  constructor(private readonly quota: number) {}

  take(address: string, nowMs: number): boolean {
    const key = subscriberOf(address);
    const allowance = this.#allowances.get(key) ?? new Allowance(this.quota, this.quota / QUOTA_PERIOD_MS);
    this.#allowances.delete(key);
    const [quietest] = this.#allowances.set(key, allowance).keys();
    if (this.#allowances.size > MAX_ADDRESSES) this.#allowances.delete(quietest);
    return allowance.take(nowMs);
  }
}
