import type { Effect } from "../../game/shared/handling";
import type { World } from "../../game/shared/map";
import { TOP_SPEED } from "../../game/shared/movement";
import { schema, type KnownPlayer, type Shooter, type ShooterEvent } from "../../game/shared/schema";
import type { Frame } from "../../web/client/client";
import type { Report } from "../../web/net/messages";
import type { Prediction } from "../testing/checks/footprints";
import { Playback } from "./checks/playback";
import { PressToPeer } from "./checks/press-to-peer";
import { Stutter } from "./checks/stutter";
import type { Truth } from "../testing/checks/truth";
import { Hits } from "./shooter/hits";
import { designMargin, Margin } from "./shooter/margin";
import { SightLeaks } from "./shooter/sight-leaks";
import { Sightings } from "./shooter/sightings";
import type { Walls } from "./shooter/walls";

export type SimFrame = Frame<Shooter, World, Effect>;

/** The simulator's own checks of one client, fed with what reaches it and what it draws. */
export class Observer {
  /** 0 until the welcome. */
  seatId = 0;
  disconnects = 0;

  readonly pressToPeer = new PressToPeer();
  readonly playback: Playback;
  readonly stutter: Stutter;

  readonly hits: Hits;
  readonly sightings: Sightings;
  readonly sightLeaks: SightLeaks;

  readonly #margin: Margin;

  constructor(
    truth: Truth,
    walls: Walls,
    private readonly roundTripMs: number,
    onLeak: (what: string) => void,
  ) {
    const leak = (what: string): void => onLeak(`${what}, to seat ${this.seatId}`);
    this.playback = new Playback(truth);
    this.stutter = new Stutter(truth, schema.avatar);

    this.hits = new Hits(walls);
    this.sightings = new Sightings(truth, walls);
    this.#margin = new Margin(truth, walls);
    this.sightLeaks = new SightLeaks(truth, walls, this.#margin, leak);
  }

  onReport(report: Report, nowMs: number): void {
    const { seatId } = this;
    this.#margin.metres = designMargin(TOP_SPEED, this.roundTripMs, this.playback.bufferMs);
    if (report.kind === "welcome") this.seatId = report.seat;
    else if (report.kind === "lost" || report.kind === "closed") this.disconnects++;
    else if (report.kind === "events") {
      for (const event of report.events) this.sightLeaks.onEvent(seatId, event as ShooterEvent);
    } else if (report.kind === "snapshot") {
      this.playback.onSnapshot(report.snapshot.tick, nowMs);
      for (const check of [this.sightings, this.sightLeaks]) check.onSnapshot(seatId, report.snapshot);
    }
  }

  onFrame(
    frame: SimFrame,
    players: readonly KnownPlayer[],
    predictions: readonly Prediction<Effect>[],
    nowMs: number,
  ): void {
    this.playback.onFrame(frame.time, nowMs);
    this.stutter.onFrame(frame, nowMs);
    this.pressToPeer.onFrame(frame, nowMs);

    if (!frame.self) return;
    this.sightings.onFrame(frame, frame.self);
    for (const prediction of predictions) {
      for (const effect of prediction.effects)
        if (effect.kind === "shot") this.hits.onScreenShot(prediction.command, effect, frame.self, players);
    }
  }
}
