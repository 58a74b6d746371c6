import type { Game } from "../../protocol/game";
import type { Conditions } from "../../protocol/link/conditioner";
import { eraseGame, Stepper } from "../../protocol/stepper";
import type { Claim, Moment } from "../../protocol/view/moment";
import type { Command } from "../../protocol/wire/commands";
import type { AnyEvent } from "../../protocol/wire/events";
import type { CloseReason } from "../../protocol/wire/handshake";
import type { Layout } from "../../protocol/wire/layout";
import { pack, unpack, type Loose } from "../../protocol/wire/record";
import { findById, unpackRow, type AnyEntity } from "../../protocol/wire/row";
import type { Avatar, GameEvent, Input, KnownEntity, KnownSeat, Match, Schema } from "../../protocol/wire/schema";
import { QUEUE_DEPTH_STEPS, type SeatRow, type Snapshot } from "../../protocol/wire/snapshot";
import type { LinkStats, Order, Report } from "../net/messages";
import { interpolate } from "./interpolate";
import { Stage } from "./stage";
import { Timeline } from "./timeline";

export type Status = "connecting" | "playing" | "reconnecting" | "closed";

/** The parts of the netcode that can be turned off, to show what each is for. */
export interface Switches {
  prediction: boolean;
  smoothing: boolean;
  interpolation: boolean;
  lagCompensation: boolean;
  /** @internal */
  fixedBufferMs?: number;
}

/** What to draw. */
export interface Frame<S extends Schema, World, Effect> {
  readonly world: World;
  readonly match: Match<S>;
  readonly seats: readonly KnownSeat<S>[];
  readonly seatId: number;
  readonly self: Avatar<S> | undefined;
  /** All that the client holds, `self` included. An entity is the same object from frame to frame. */
  readonly entities: readonly KnownEntity<S>[];
  /** How `entities` differs from the last frame's. */
  readonly created: readonly KnownEntity<S>[];
  readonly removed: readonly KnownEntity<S>[];
  /** What has come from the room since the last frame, and what the avatar's own new commands did. */
  readonly events: readonly GameEvent<S>[];
  readonly effects: readonly Effect[];
  /** The room's time as it is drawn, in ticks, and whether there was no snapshot to move towards. */
  readonly time: number;
  readonly starved: boolean;
}

export interface NetStats extends LinkStats {
  bufferMs: number;
  queueMs: number;
  /** A running total of the times that the predicted position differed from the room's. */
  corrections: number;
}

/** While no frames are drawn, this many events are kept, and a bounded one only if it is among the newest. */
const MAX_EVENTS = 4096;
const MAX_BOUNDED_EVENTS = 128;

/** A player's side of a game. It has no socket, clock or DOM: reports and the time come in, and orders go out. */
export class Client<S extends Schema, World, Effect> {
  status: Status = "connecting";
  /** Why the status is "closed". */
  closed: { reason: CloseReason | "left"; message: string } | undefined;
  readonly switches: Switches = { prediction: true, smoothing: true, interpolation: true, lagCompensation: true };
  /** @internal */
  readonly layout: Layout;
  readonly #stepper: Stepper;
  readonly #stage = new Stage();
  #timeline: Timeline | undefined;
  #world: { serial: number; value: World } | undefined;
  #roster: { rows: readonly SeatRow[]; seats: Loose[] } = { rows: [], seats: [] };
  #link: LinkStats = {
    bytesIn: 0,
    bytesOut: 0,
    framesIn: 0,
    framesMissed: 0,
    resends: 0,
    roundTripMs: 0,
    mode: "ordered",
  };
  #corrections = 0;
  #events: AnyEvent[] = [];
  /** Those of them that are bounded. */
  #fleeting: AnyEvent[] = [];
  #batch: Command[] = [];
  #batchTicks = 2;
  /** Flags that were set in a frame which made no command, so that the quickest tap counts. */
  #tapped: string[] = [];
  #lastNowMs = 0;

  /** @internal */
  readonly order: (order: Order) => void;

  /** @internal */
  constructor(
    private readonly game: Game<S, World, Effect>,
    order: (order: Order) => void,
  ) {
    this.order = order;
    this.#stepper = new Stepper(eraseGame(game));
    this.layout = this.#stepper.layout;
  }

  /** The tick of the newest snapshot. */
  get tick(): number {
    return this.#timeline?.newest?.tick ?? 0;
  }

  get net(): NetStats {
    const queueMs = ((this.#timeline?.newest?.queueDepth ?? 0) / QUEUE_DEPTH_STEPS) * this.layout.tickMs;
    return {
      ...this.#link,
      bufferMs: this.#timeline?.drawClock.bufferMs ?? 0,
      queueMs,
      corrections: this.#corrections,
    };
  }

  /** The entities of the newest snapshot, as the room had them. */
  roomEntities(): KnownEntity<S>[] {
    return (this.#timeline?.newest?.rows ?? []).map((row) => unpackRow(this.layout, row) as KnownEntity<S>);
  }

  /** Sends a command string, such as `say hi`. */
  send(text: string): void {
    this.order({ kind: "string", text });
  }

  /** Adds delay, jitter and loss to this connection, in each direction. */
  worsen(conditions: Conditions): void {
    this.order({ kind: "conditions", conditions });
  }

  /** Closes the connection for good. The seat is held for a minute, as after any loss. */
  leave(): void {
    this.order({ kind: "leave" });
  }

  /** @internal */
  receive(report: Report): void {
    switch (report.kind) {
      case "welcome":
        this.#timeline = new Timeline(this.#stepper, report.socket, report.seat, report.snapshotTicks);
        this.#batch = [];
        this.#tapped = [];
        // Another room may count its worlds from 1 too.
        if (report.fresh) this.#world = undefined;
        break;
      case "world":
        this.#world = { serial: report.serial, value: this.game.loadWorld(report.data) };
        break;
      case "batch":
        this.#batchTicks = report.ticks;
        break;
      case "snapshot":
        this.#timeline?.add(report.snapshot, report.atMs, report.stats.mode);
        this.#link = report.stats;
        if (report.snapshot.worldSerial === this.#world?.serial) this.status = "playing";
        break;
      case "events":
        this.#keep(report.events, report.reliable);
        break;
      case "lost":
        if (this.status === "playing") this.status = "reconnecting";
        break;
      case "closed":
        this.status = "closed";
        this.closed = { reason: report.reason, message: report.message };
    }
  }

  /** Makes the commands that are due from `input`, and says what to draw. `undefined` while there is nothing to. */
  frame(nowMs: number, input: Partial<Input<S>>): Frame<S, World, Effect> | undefined {
    const timeline = this.#timeline;
    const newest = timeline?.newest;
    const world = this.#world;
    if (this.status !== "playing" || !timeline || !newest || newest.worldSerial !== world?.serial) return undefined;

    timeline.predictor.fade(Math.max(0, nowMs - this.#lastNowMs));
    this.#lastNowMs = nowMs;
    if (timeline.reconcile(world.value)) this.#corrections++;
    timeline.drawClock.fixedBufferMs = this.switches.fixedBufferMs;
    const buffered = timeline.advance(nowMs);
    const moment = this.switches.interpolation ? buffered : { time: newest.tick, from: newest, to: newest };
    const held = unpack(this.layout.input, pack(this.layout.input, input));
    const effects = this.#makeCommands(timeline, nowMs, held, moment) as Effect[];
    const self = this.#fillStage(timeline, moment, held) as Avatar<S> | undefined;
    if (self) this.game.look?.(self, { ...held, ...input } as Input<S>);

    const events = this.#events as GameEvent<S>[];
    this.#events = [];
    this.#fleeting = [];
    return {
      world: world.value,
      match: unpack(this.layout.match, newest.match) as Match<S>,
      seats: this.#seats(newest.seats) as KnownSeat<S>[],
      seatId: timeline.seatId,
      self,
      entities: this.#stage.entities as KnownEntity<S>[],
      created: this.#stage.created as KnownEntity<S>[],
      removed: this.#stage.removed as KnownEntity<S>[],
      events,
      effects,
      time: moment.time,
      starved: buffered.from === buffered.to,
    };
  }

  #keep(events: readonly AnyEvent[], reliable: boolean): void {
    if (this.#events.length >= MAX_EVENTS) return;
    this.#events.push(...events);
    if (reliable || this.#fleeting.push(...events) <= MAX_BOUNDED_EVENTS) return;
    const stale = new Set(this.#fleeting.splice(0, this.#fleeting.length - MAX_BOUNDED_EVENTS));
    this.#events = this.#events.filter((event) => !stale.has(event));
  }

  #makeCommands(timeline: Timeline, nowMs: number, held: Loose, { time, from, to }: Moment): unknown[] {
    const { predictor, commandClock, socket } = timeline;
    // To claim a screen from the future is to be judged against the room's present.
    const claim: Claim = {
      time: this.switches.lagCompensation ? time : time + this.layout.tickRate,
      from: from.tick,
      to: to.tick,
    };
    const effects: unknown[] = [];
    let due = commandClock.advance(nowMs);
    if (due === 0)
      this.#tapped = Object.keys(held).filter((name) => held[name] === true || this.#tapped.includes(name));
    for (; due > 0 && predictor.canRun; due--) {
      const input = { ...held };
      for (const name of this.#tapped.splice(0)) input[name] = true;
      effects.push(...predictor.run(input));
      this.#batch.push({ number: predictor.number, input: pack(this.layout.input, input), claim });
    }
    if (this.#batch.length >= this.#batchTicks || (due > 0 && this.#batch.length > 0)) {
      this.order({ kind: "commands", socket, commands: this.#batch });
      this.#batch = [];
    }
    return effects;
  }

  /** Returns the seat's own avatar. */
  #fillStage(
    { predictor, commandClock, seatId, newest }: Timeline,
    moment: Moment<Snapshot>,
    held: Loose,
  ): AnyEntity | undefined {
    const { prediction, smoothing } = this.switches;
    const { layout } = this;
    const stage = this.#stage;
    // A new avatar is drawn before the drawn time reaches the first snapshot that was made for its eyes.
    const reborn = predictor.self && findById(moment.from.rows, seatId)?.life !== predictor.self.entity.life;
    stage.begin();
    interpolate(
      layout,
      moment,
      reborn ? newest : undefined,
      stage,
      (row) => prediction && (row.id === seatId || this.#stepper.isPredicted(layout.entities[row.type].name)),
    );
    for (const [guess, place] of prediction ? predictor.draw(held, commandClock.fraction, smoothing) : []) {
      stage.place(guess.key, Object.assign(stage.find(guess.key) ?? { ...guess.entity }, guess.entity, place));
    }
    stage.end();
    return stage.entities.find(({ id }) => id === seatId);
  }

  #seats(rows: readonly SeatRow[]): Loose[] {
    if (rows !== this.#roster.rows) {
      this.#roster = {
        rows,
        seats: rows.map(({ id, access, fields }) => unpack(this.layout.seat[access], fields, { id })),
      };
    }
    return this.#roster.seats;
  }
}
