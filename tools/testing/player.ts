import { PERFECT, PROFILES, type Conditions, type ProfileName } from "../../protocol/link/conditioner";
import type { GameEvent, Input, Schema, Seat } from "../../protocol/wire/schema";
import type { Snapshot } from "../../protocol/wire/snapshot";
import type { Client, Frame } from "../../web/client/client";
import type { Report } from "../../web/net/messages";
import type { VirtualMatch } from "../virtual/match";
import type { VirtualPlayer } from "../virtual/player";
import { FieldLeaks } from "./checks/field-leaks";
import { Footprint, Trail, type Prediction } from "./checks/footprints";
import { Mispredictions } from "./checks/mispredictions";
import type { Body, Truth } from "./checks/truth";

/** A profile of the simulator by its name, or conditions of your own. They hold in each direction. */
export type Network = "lan" | "wifi" | "cellular" | "datagram" | "awful" | Conditions;

export interface TestPlayerOptions<S extends Schema, World, Effect> {
  readonly name?: string;
  readonly network?: Network;
  /** 60 unless given. */
  readonly framesPerSecond?: number;
  /** How fast its clock runs: 1.005 is half a percent fast. */
  readonly clockRate?: number;
  /** Called with each frame that is drawn. What it returns, if anything, is the input from then on. */
  readonly script?: (frame: Frame<S, World, Effect>, nowMs: number) => Partial<Input<S>> | undefined;
}

/** @internal */
export interface Checks {
  readonly truth: Truth;
  readonly mayKnow: ((avatar: Body | undefined, entity: Body) => boolean) | undefined;
  onLeak(what: string): void;
}

function conditionsOf(network: Network = PERFECT): Conditions {
  if (typeof network !== "string") return network;
  if (Object.hasOwn(PROFILES, network)) return PROFILES[network satisfies ProfileName];
  throw new TypeError(`There is no network "${network}". Use ${Object.keys(PROFILES).join(", ")}, or conditions.`);
}

/** A real client on a virtual page, with the checkers that watch it. */
export class TestPlayer<S extends Schema, World, Effect> {
  /** The last frame that was drawn. */
  frame: Frame<S, World, Effect> | undefined;
  /** @internal */
  readonly virtual: VirtualPlayer<S, World, Effect | Footprint>;
  /** @internal */
  readonly predictions: Mispredictions;
  /** @internal The commands that were first run in the last frame. */
  predicted: readonly Prediction<Effect>[] = [];
  /** @internal */
  onReport: ((report: Report) => void) | undefined;
  readonly #match: VirtualMatch<S, World, Effect | Footprint, unknown, unknown>;
  #seatId = 0;

  /** @internal */
  constructor(
    match: VirtualMatch<S, World, Effect | Footprint, unknown, unknown>,
    schema: S,
    options: TestPlayerOptions<S, World, Effect>,
    checks: Checks,
  ) {
    const { network, script, ...page } = options;
    const trail = new Trail<Effect>();
    this.#match = match;
    this.predictions = new Mispredictions(checks.truth, schema.motion.position.stepsPerUnit);
    this.virtual = match.join({
      ...page,
      conditions: conditionsOf(network),
      script: (frame, nowMs) => {
        this.predicted = trail.read(frame.effects);
        for (const prediction of this.predicted) this.predictions.onPrediction(prediction);
        this.frame = {
          ...frame,
          effects: frame.effects.filter((effect): effect is Effect => !(effect instanceof Footprint)),
        };
        return script?.(this.frame, nowMs);
      },
    });
    this.virtual.onOrder = (order) => (trail.onOrder(order), order);

    const onLeak = (what: string): void => checks.onLeak(`${what}, to seat ${this.#seatId}`);
    const fieldLeaks = new FieldLeaks(checks.truth, schema, this.virtual.client.layout, onLeak);
    this.virtual.onReport = (report) => {
      if (report.kind === "welcome") {
        this.#seatId = report.seat;
        trail.restart();
        this.predictions.restart();
      } else if (report.kind === "snapshot") {
        this.predictions.onSnapshot(this.#seatId, report.snapshot);
        fieldLeaks.onSnapshot(this.#seatId, report.snapshot);
        for (const { type, id, x, y } of this.#forbidden(report.snapshot, checks))
          onLeak(`${type} ${id} at ${x}, ${y}`);
      }
      this.onReport?.(report);
    };
  }

  /** What is held down, until it is changed. */
  get input(): Partial<Input<S>> {
    return this.virtual.input;
  }

  set input(input: Partial<Input<S>>) {
    this.virtual.input = input;
  }

  /** While this is set, nothing gets through in either direction. */
  get offline(): boolean {
    return this.virtual.offline;
  }

  set offline(offline: boolean) {
    this.virtual.offline = offline;
  }

  get client(): Client<S, World, Effect> {
    return this.virtual.client as unknown as Client<S, World, Effect>;
  }

  /** The events of all its frames, up to 10,000. */
  get events(): readonly GameEvent<S>[] {
    return this.virtual.events;
  }

  /** Its seat in the room's state. Throws while it has none. */
  get seat(): Seat<S> {
    const seat = this.#match.state.seat(this.#seatId);
    if (!seat) throw new Error("This player has no seat. Run the match until they have a frame.");
    return seat;
  }

  get mispredictions(): number {
    return this.predictions.count;
  }

  #forbidden({ tick, rows }: Snapshot, { truth, mayKnow }: Checks): Body[] {
    if (!mayKnow) return [];
    const isOwn = ({ id, owner }: Body): boolean =>
      owner === this.#seatId || (id === owner && truth.areAllies(this.#seatId, owner));
    return rows
      .flatMap(({ id }) => truth.body(tick, id) ?? [])
      .filter((body) => !isOwn(body) && !mayKnow(truth.body(tick, this.#seatId), body));
  }
}
