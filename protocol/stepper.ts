import type { Game, Rules, StepOutput } from "./game";
import { layoutOf, type Layout } from "./wire/layout";
import type { Loose } from "./wire/record";
import { quantiseEntity, type AnyEntity } from "./wire/row";
import type { Schema } from "./wire/schema";

/** Inside, the engine handles every game's values by the schema alone, and has no use for their types. */
export function eraseGame<S extends Schema, World, Effect>(game: Game<S, World, Effect>): Game {
  return game as unknown as Game;
}

export function eraseRules<S extends Schema, W, E, Memory, Mind>(rules: Rules<S, W, E, Memory, Mind>): Rules {
  return rules as unknown as Rules;
}

/** Runs a game's shared steps. Both ends go through here, so both round in the same places. */
export class Stepper {
  readonly layout: Layout;
  /** Whether an avatar moves on without commands: on other seats' screens, and in the room while they are late. */
  readonly avatarsCoast: boolean;

  constructor(readonly game: Game) {
    this.layout = layoutOf(game.schema);
    this.avatarsCoast = this.isPredicted(game.schema.avatar);
  }

  isPredicted(type: string): boolean {
    return this.game.predicted?.[type] !== undefined;
  }

  stepAvatar(avatar: AnyEntity, input: Loose, world: unknown, output: StepOutput<Schema, unknown>): void {
    this.game.step(avatar, input, world, output);
    quantiseEntity(this.layout, avatar);
  }

  stepEntity(entity: AnyEntity, world: unknown): void {
    const step = this.game.predicted?.[entity.type];
    if (!step) return;
    step(entity, world);
    quantiseEntity(this.layout, entity);
  }

  /** Ends a tick's steps. `entities` may be in any order, and of any type. */
  interact(entities: readonly AnyEntity[], world: unknown): void {
    const { game } = this;
    if (!game.interact) return;
    const parties = entities
      .filter(({ type }) => type === game.schema.avatar || this.isPredicted(type))
      .sort((a, b) => a.id - b.id);
    game.interact(parties, world);
    for (const entity of parties) quantiseEntity(this.layout, entity);
  }
}
