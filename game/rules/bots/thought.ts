import type { Senses } from "../../../protocol/game";
import type { World } from "../../shared/map";
import type { KnownPlayer, Player, Shooter } from "../../shared/schema";
import { TICK_RATE } from "../../shared/weapons";
import { navigationOf, type Navigation } from "../navigation";
import type { Mind } from "./mind";
import { TALENTS, type Talent } from "./skills";

/** What one thought of a living bot has to go on. */
export interface Thought {
  readonly mind: Mind;
  readonly senses: Senses<Shooter, World>;
  readonly self: Player;
  readonly talent: Talent;
  readonly navigation: Navigation;
  /** The living: every teammate, and the enemies in true sight. */
  readonly friends: readonly KnownPlayer[];
  readonly enemies: readonly KnownPlayer[];
}

export function thoughtOf(mind: Mind, senses: Senses<Shooter, World>, self: Player): Thought {
  const players = senses.entities.filter((entity): entity is KnownPlayer => entity.type === "player" && entity.alive);
  return {
    mind,
    senses,
    self,
    talent: TALENTS[mind.skill],
    navigation: navigationOf(senses.world),
    friends: players.filter(({ team }) => team === self.team),
    enemies: players.filter(({ team }) => team !== self.team),
  };
}

export function chance({ senses }: Thought, probability: number): boolean {
  return senses.random() < probability;
}

export function between({ senses }: Thought, min: number, max: number): number {
  return min + senses.random() * (max - min);
}

export function anyOf<Item>({ senses }: Thought, items: readonly Item[]): Item {
  return items[Math.floor(senses.random() * items.length)];
}

export function tickIn({ senses }: Thought, seconds: number): number {
  return senses.tick + Math.round(seconds * TICK_RATE);
}

/** The item with the least cost. One that costs `Infinity` is never chosen. */
export function cheapest<Item>(items: readonly Item[], costOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}
