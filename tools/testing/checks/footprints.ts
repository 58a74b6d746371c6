// Effects reach the page once for each new command, and never on a replay. So a game whose every step has one more
// effect shows what the client predicted for each command, with no hook in the client.
import type { Rules } from "../../../protocol/game";
import type { Schema } from "../../../protocol/wire/schema";
import type { Order } from "../../../web/net/messages";

/** Where a tick left the avatar. */
export class Footprint {
  constructor(
    public x: number,
    public y: number,
    readonly life: number,
  ) {}
}

/** One command as the client first ran it. */
export interface Prediction<Effect> {
  readonly command: number;
  readonly footprint: Footprint;
  readonly effects: readonly Effect[];
}

/** The same rules, but every step ends with a footprint. */
export function withFootprints<S extends Schema, World, Effect, Memory, Mind>(
  rules: Rules<S, World, Effect, Memory, Mind>,
): Rules<S, World, Effect | Footprint, Memory, Mind> {
  const { game } = rules;
  const latest = new WeakMap<object, Footprint>();
  return {
    ...rules,
    game: {
      ...game,
      step(avatar, input, world, output) {
        game.step(avatar, input, world, output);
        const footprint = new Footprint(avatar.x, avatar.y, avatar.life);
        if (game.interact) latest.set(avatar, footprint);
        output.effect(footprint);
      },
      interact:
        game.interact &&
        ((entities, world) => {
          game.interact?.(entities, world);
          for (const entity of entities) {
            const footprint = latest.get(entity);
            if (footprint) Object.assign(footprint, { x: entity.x, y: entity.y });
          }
        }),
    },
    onEffect(room, seat, effect) {
      if (!(effect instanceof Footprint)) rules.onEffect?.(room, seat, effect);
    },
  };
}

/** Gives one client's footprints the numbers of their commands. */
export class Trail<Effect> {
  #newest = 0;
  #justOrdered: number | undefined;

  /** Commands count from 1 again on each socket. */
  restart(): void {
    this.#newest = 0;
  }

  /** An order is given during a frame, and ends with that frame's last command. */
  onOrder(order: Order): void {
    if (order.kind === "commands") this.#justOrdered = order.commands.at(-1)?.number;
  }

  read(frameEffects: readonly (Effect | Footprint)[]): Prediction<Effect>[] {
    if (this.#justOrdered !== undefined)
      this.#newest = this.#justOrdered - frameEffects.filter((effect) => effect instanceof Footprint).length;
    this.#justOrdered = undefined;
    const predictions: Prediction<Effect>[] = [];
    let effects: Effect[] = [];
    for (const effect of frameEffects) {
      if (effect instanceof Footprint) {
        predictions.push({ command: ++this.#newest, footprint: effect, effects });
        effects = [];
      } else effects.push(effect);
    }
    return predictions;
  }
}
