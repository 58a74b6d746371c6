import type { Mind } from "../../game/rules/bots/mind";
import { shooterRules } from "../../game/rules/rules";
import type { Memory } from "../../game/rules/types";
import type { Effect } from "../../game/shared/handling";
import type { World } from "../../game/shared/map";
import type { Shooter } from "../../game/shared/schema";
import { PROFILES, type ProfileName } from "../../protocol/link/conditioner";
import type { Switches } from "../../web/client/client";
import { TestMatch } from "../testing";
import { figuresOf, type Figures } from "./figures";
import { Observer } from "./observer";
import { ARENA } from "./shooter/arena";
import { Fighter } from "./shooter/fighter";
import { arenaRules, watchedRules, type ShooterRules } from "./shooter/rules";
import { Walls } from "./shooter/walls";

export interface SimOptions {
  readonly profile: ProfileName;
  readonly seed: number;
  readonly switches?: Partial<Switches>;
}

export const CLIENTS = 10;
export const DEFAULT_SECONDS = 300;
const FRAMES_PER_SECOND = 60;
/** Clocks are spread evenly over this much fast and slow, so that no client's frames keep step with the ticks. */
const CLOCK_ERROR = 0.0005;
const MAX_LEAK_EXAMPLES = 20;

/** Ten scripted clients in a real room, each with its checks. */
export class Simulation {
  readonly match: TestMatch<Shooter, World, Effect, Memory, Mind>;
  readonly observers: Observer[] = [];
  /** The first few leaks, in words. */
  readonly leakExamples: string[] = [];
  #leaks = 0;
  readonly #walls = new Walls(ARENA.rows);

  constructor(
    private readonly options: SimOptions,
    rules: ShooterRules = shooterRules,
  ) {
    const watched = watchedRules(arenaRules(rules), {
      onShot: (shot, room) => {
        for (const { sightLeaks } of this.observers) sightLeaks.onShot(shot);
        this.#observerOf(shot.shooter)?.hits.onRoomShot(shot, this.#ranCommand(shot.shooter), room);
      },
      onHarm: (harm) => this.#observerOf(harm.attacker)?.sightLeaks.onHarm(harm),
    });
    this.match = new TestMatch(watched, {
      seed: options.seed,
      network: options.profile,
      checks: false,
      isInPlay: (entity) => entity.alive !== false,
    });
    this.match.onLeak = (what) => {
      if (this.#leaks++ < MAX_LEAK_EXAMPLES) this.leakExamples.push(what);
    };
    this.match.onTick = () => this.#onTick();
    for (let index = 0; index < CLIENTS; index++) this.#join(index);
  }

  get figures(): Figures {
    return figuresOf(this.observers, this.#leaks, this.match.mispredictions, this.match.nowMs / 60_000);
  }

  run(seconds: number): Figures {
    this.match.run(seconds * 1000);
    return this.figures;
  }

  #join(index: number): void {
    const { profile, seed, switches } = this.options;
    const observer = new Observer(this.match.truth, this.#walls, 2 * PROFILES[profile].delayMs, this.match.onLeak);
    const fighter = new Fighter(this.#walls, seed * CLIENTS + index, 1000 / FRAMES_PER_SECOND, (self, atMs) => {
      for (const { pressToPeer } of this.observers) pressToPeer.onPress(self, atMs);
    });
    const player = this.match.join({
      framesPerSecond: FRAMES_PER_SECOND,
      clockRate: 1 + CLOCK_ERROR * ((2 * index) / (CLIENTS - 1) - 1),
      script: (frame, nowMs) => {
        const players = frame.entities.filter((entity) => entity.type === "player");
        observer.onFrame(frame, players, player.predicted, nowMs);
        return frame.self && fighter.play(frame.self, players, nowMs);
      },
    });
    Object.assign(player.client.switches, switches);
    player.onReport = (report) => observer.onReport(report, this.match.nowMs);

    this.observers.push(observer);
  }

  #onTick(): void {
    for (const { seatId, hits } of this.observers) hits.onTick(seatId, this.#ranCommand(seatId), this.match.state);
  }

  #observerOf(seatId: number): Observer | undefined {
    return this.observers.find((observer) => observer.seatId === seatId);
  }

  #ranCommand(seatId: number): number {
    return this.match.virtual.room.seating.places.get(seatId)?.player?.queue.ran ?? 0;
  }
}
