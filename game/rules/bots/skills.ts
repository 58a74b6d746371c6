import type { Skill } from "../../shared/schema";

export interface Talent {
  /** From noticing an enemy to turning on them. Noticing takes up to a thought (100 ms) more. */
  readonly reactionTicks: number;
  readonly turnPerTick: number;
  /** How far the aim is off, in radians: at first, and at most once it has settled. At 8 m a body is ±0.05. */
  readonly firstError: number;
  readonly settledError: number;
  /** The share of the first error that is left after each tick. */
  readonly settling: number;
  /** How long the trigger is held, and then let go. */
  readonly burstTicks: number;
  readonly pauseTicks: number;
  /** The chance that it looks for cover when it is hurt or out of rounds. */
  readonly caution: number;
  /** The chance that it uses a grenade when one would help. */
  readonly throwing: number;
  /** The scoped rifle kills with one shot, which is no fun to meet for anyone who did not ask for hard bots. */
  readonly snipes: boolean;
}

// prettier-ignore
export const TALENTS: Readonly<Record<Skill, Talent>> = {
  easy:   { reactionTicks: 40, turnPerTick: 0.08, firstError: 0.4, settledError: 0.17, settling: 0.98,  burstTicks: 22, pauseTicks: 38, caution: 0.3, throwing: 0.15, snipes: false },
  normal: { reactionTicks: 22, turnPerTick: 0.13, firstError: 0.3, settledError: 0.1,  settling: 0.965, burstTicks: 28, pauseTicks: 22, caution: 0.7, throwing: 0.3,  snipes: false },
  hard:   { reactionTicks: 12, turnPerTick: 0.22, firstError: 0.2, settledError: 0.04, settling: 0.92,  burstTicks: 35, pauseTicks: 10, caution: 1,   throwing: 0.45, snipes: true },
};
