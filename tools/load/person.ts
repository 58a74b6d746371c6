import type { World } from "../../game/shared/map";
import type { KnownPlayer, Player, ShooterInput } from "../../game/shared/schema";
import { nextRandom, seedRandom, type RandomState } from "../../protocol/math/random";
import { Fighter } from "../sim/shooter/fighter";
import { Walls } from "../sim/shooter/walls";

/** A hand on a mouse is never still, and an aim that changes costs bytes both ways. */
const TREMOR_RADIANS = 0.02;

const wallsOf = new Map<string, Walls>();

/** The simulator's fighter, on whatever map the room has, with an unsteady hand. */
export class Person {
  #fighter: Fighter | undefined;
  readonly #random: RandomState;

  constructor(
    private readonly seed: number,
    private readonly frameMs: number,
  ) {
    this.#random = seedRandom(seed);
  }

  play(world: World, self: Player, entities: readonly { type: string }[], nowMs: number): Partial<ShooterInput> {
    if (!this.#fighter) {
      const key = world.rows.join();
      const walls = wallsOf.get(key) ?? new Walls(world.rows);
      wallsOf.set(key, walls);
      this.#fighter = new Fighter(walls, this.seed, this.frameMs, () => undefined);
    }
    const players = entities.filter(({ type }) => type === "player") as KnownPlayer[];
    const input = this.#fighter.play(self, players, nowMs);
    return { ...input, aim: (input.aim ?? 0) + (nextRandom(this.#random) - 0.5) * TREMOR_RADIANS };
  }
}
