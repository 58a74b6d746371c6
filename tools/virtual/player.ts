import type { Game } from "../../protocol/game";
import { PERFECT, type Conditions } from "../../protocol/link/conditioner";
import type { GameEvent, Input, Schema } from "../../protocol/wire/schema";
import { Client, type Frame } from "../../web/client/client";
import { KeptStrings, takeOver, type Handover } from "../../web/net/kept-strings";
import type { Order, Report } from "../../web/net/messages";
import { Session, type Dial } from "../../web/net/session";
import type { Line } from "./socket";

export interface PlayerOptions<S extends Schema, World, Effect> {
  readonly name?: string;
  readonly token?: string;
  /** What an earlier page in the same tab has left. */
  readonly handover?: Handover;
  readonly setup?: Record<string, string>;
  readonly conditions?: Conditions;
  readonly framesPerSecond?: number;
  /** How fast its clock runs: 1.005 is half a percent fast. */
  readonly clockRate?: number;
  /** Called with each frame that is drawn. What it returns is the input from then on. */
  readonly script?: (frame: Frame<S, World, Effect>, nowMs: number) => Partial<Input<S>> | undefined;
}

/** A client's clock has nothing to do with the room's. */
const CLOCK_OFFSET_MS = 123_456;
const MAX_KEPT_EVENTS = 10_000;

/** A real client and session on a virtual page. */
export class VirtualPlayer<S extends Schema, World, Effect> implements Line {
  readonly client: Client<S, World, Effect>;
  readonly token: string;
  /** What a page keeps in its tab's storage. */
  readonly kept: KeptStrings;
  input: Partial<Input<S>> = {};
  /** The last frame that was drawn, and the events of all frames, up to a bound. */
  frame: Frame<S, World, Effect> | undefined;
  readonly events: GameEvent<S>[] = [];
  conditions: Conditions;
  offline = false;
  /** A frozen page draws nothing, but its worker goes on. */
  frozen = false;
  /** Taps: on the bytes of its socket, on what its client is told, and on what it orders, which may be replaced. */
  onBytes: ((frame: Uint8Array, direction: "up" | "down") => void) | undefined;
  onReport: ((report: Report) => void) | undefined;
  onOrder: ((order: Order) => Order | undefined) | undefined;
  readonly #session: Session;

  #frameAtMs: number;
  #updateAtMs: number;

  constructor(
    game: Game<S, World, Effect>,
    readonly options: PlayerOptions<S, World, Effect>,
    startMs: number,
    dial: Dial,
    private readonly clock: { readonly nowMs: number },
  ) {
    const { name = "", token = "", setup = {}, conditions = PERFECT } = options;
    const handover = takeOver(clock.nowMs * 1000, options.handover);
    this.kept = new KeptStrings(handover);
    this.token = token;
    this.conditions = conditions;
    this.#frameAtMs = this.#updateAtMs = startMs;
    this.client = new Client(game, (order) => {
      const passed = this.onOrder ? this.onOrder(order) : order;
      if (passed) this.order(passed);
    });
    this.#session = new Session(
      { layout: this.client.layout, token, name, setup, mode: conditions.mode, handover },
      dial,
      (report) => {
        if (report.kind === "stored") this.kept.confirm(report.id);
        this.onReport?.(report);
        this.client.receive(report);
      },
    );
  }

  get nextAtMs(): number {
    return Math.min(this.#frameAtMs, this.#updateAtMs);
  }

  localMs(nowMs: number): number {
    return CLOCK_OFFSET_MS + nowMs * (this.options.clockRate ?? 1);
  }

  /** Gives the session an order, past `onOrder`. */
  order(order: Order): void {
    if (order.kind === "string" && !this.kept.isFull) this.kept.add(order.text);
    this.#session.order(order, this.localMs(this.clock.nowMs));
  }

  act(nowMs: number): void {
    const localMs = this.localMs(nowMs);
    if (this.#updateAtMs <= nowMs) {
      this.#updateAtMs = nowMs + Math.max(1, this.#session.update(localMs) - localMs);
      return;
    }
    this.#frameAtMs += 1000 / (this.options.framesPerSecond ?? 60) / (this.options.clockRate ?? 1);
    const frame = this.frozen ? undefined : this.client.frame(localMs, this.input);
    if (!frame) return;
    this.frame = frame;
    if (this.events.length < MAX_KEPT_EVENTS) this.events.push(...frame.events);
    this.input = this.options.script?.(frame, nowMs) ?? this.input;
  }
}
