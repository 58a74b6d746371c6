import { checkedRules } from "../../party/hosts/checks/checked";
import type { RoomState, Rules } from "../../protocol/game";
import { eraseRules } from "../../protocol/stepper";
import type { Loose } from "../../protocol/wire/record";
import type { Schema } from "../../protocol/wire/schema";
import { VirtualMatch } from "../virtual/match";
import { withFootprints, type Footprint } from "./checks/footprints";
import { Truth, type Body } from "./checks/truth";
import { TestPlayer, type Network, type TestPlayerOptions } from "./player";

export interface TestMatchOptions<World> {
  /** The same seed gives the same run. 1 unless given. */
  readonly seed?: number;
  /** The settings that the room is set up with. */
  readonly setup?: Record<string, string>;
  /** For every player who is given none of their own. A perfect one unless given. */
  readonly network?: Network;
  /**
   * Your own statement of what a player may be sent, for `leaks`. It is asked about each entity in each snapshot, but
   * for the player's own and their teammates' avatars. Leave room for the margin of sight.
   */
  readonly mayKnow?: (avatar: Body | undefined, entity: Body, world: World) => boolean;
  /** Whether `run` throws on a mistake that `sightline dev` would explain. It does unless this is false. */
  readonly checks?: boolean;
  /** @internal */
  readonly isInPlay?: (entity: Loose) => boolean;
}

const MAX_LEAKS = 100;

/** A room and its clients under virtual time. A minute of play takes about a second. */
export class TestMatch<S extends Schema, World, Effect, Memory, Mind> {
  readonly players: TestPlayer<S, World, Effect>[] = [];
  /** In words, the first 100 private fields that reached the wrong client, or entities that `mayKnow` forbids. */
  readonly leaks: string[] = [];
  /** @internal */
  readonly virtual: VirtualMatch<S, World, Effect | Footprint, Memory, Mind>;
  /** @internal */
  readonly truth: Truth;
  /** @internal */
  onTick: (() => void) | undefined;
  /** @internal */
  onLeak = (what: string): void => void (this.leaks.length < MAX_LEAKS && this.leaks.push(what));
  readonly #schema: S;
  readonly #options: TestMatchOptions<World>;
  readonly #mistakes: string[] = [];

  constructor(rules: Rules<S, World, Effect, Memory, Mind>, options: TestMatchOptions<World> = {}) {
    const checked = (): Rules =>
      checkedRules(eraseRules(rules), (message) => this.#mistakes.push(message), console.warn);
    const run = options.checks === false ? rules : (checked() as unknown as typeof rules);
    this.#schema = rules.game.schema;
    this.#options = options;
    this.truth = new Truth(1000 / (this.#schema.tickRate ?? 60), options.isInPlay);
    this.virtual = new VirtualMatch(withFootprints(run), { seed: options.seed, setup: options.setup });
    this.virtual.onTick = () => {
      const { room, nowMs } = this.virtual;
      if (!room.state) return;
      this.truth.record(room.state, nowMs);
      this.onTick?.();
    };
  }

  get nowMs(): number {
    return this.virtual.nowMs;
  }

  /** The room as the rules see it, to read or to change. There is none until the first player has arrived. */
  get state(): RoomState<S, World, Memory, Mind> {
    return this.virtual.state;
  }

  /** How often a client's predicted position has differed from the room's, new avatars aside. */
  get mispredictions(): number {
    return this.players.reduce((sum, player) => sum + player.mispredictions, 0);
  }

  /** The player starts to connect. They have a frame once the match has run for a few round trips. */
  join(options: TestPlayerOptions<S, World, Effect> = {}): TestPlayer<S, World, Effect> {
    const { network, mayKnow } = this.#options;
    const player = new TestPlayer<S, World, Effect>(
      this.virtual,
      this.#schema,
      { network, ...options },
      {
        truth: this.truth,
        mayKnow: mayKnow && ((avatar, entity) => mayKnow(avatar, entity, this.state.world)),
        onLeak: (what) => this.onLeak(what),
      },
    );
    this.players.push(player);
    return player;
  }

  run(durationMs: number): void {
    this.#explaining(() => this.virtual.run(durationMs));
  }

  /** Runs until a condition holds, and returns how long that took. Throws if it takes longer than `limitMs`. */
  runUntil(condition: () => unknown, limitMs = 30_000): number {
    const holds = Object.assign(() => Boolean(condition()), { toString: () => condition.toString() });
    return this.#explaining(() => this.virtual.runUntil(holds, limitMs));
  }

  /** Saves the room, drops every socket and restores it, as a deploy does. The players return by themselves. */
  restart(): void {
    this.virtual.restart(this.virtual.room.save());
  }

  /** A mistake is the likely cause of whatever else went wrong, so it is what is thrown. */
  #explaining<Result>(action: () => Result): Result {
    const explain = (): void => {
      if (this.#mistakes.length > 0) throw new Error(this.#mistakes.splice(0).join("\n"));
    };
    try {
      return action();
    } finally {
      explain();
    }
  }
}
