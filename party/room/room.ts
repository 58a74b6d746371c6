import type { Rules } from "../../protocol/game";
import { PUBLIC_SETUP } from "../../protocol/lobby";
import { fingerprint, type Secret } from "../../protocol/math/hash";
import { WireError } from "../../protocol/wire/bits";
import { encodeCbor } from "../../protocol/wire/cbor";
import { isPacket } from "../../protocol/wire/frame";
import { readHello, type Welcome } from "../../protocol/wire/handshake";
import { layoutOf, type Layout } from "../../protocol/wire/layout";
import { restoreState, saveState, type SavedState } from "./checkpoint";
import { Gate, type Arrival, type Output, type Peer } from "./gate";
import type { Player } from "./player";
import { Publisher } from "./publisher";
import { Seating } from "./seating";
import { State } from "./state";
import { finishTick, runBots } from "./tick";

export interface RoomOptions {
  /** Seeds all that is random. No client may learn it. */
  readonly secret: Secret;
  /** Differs each time that a room of this name starts, so that clients know their old links to be void. */
  readonly epoch: number;
  readonly saved?: SavedRoom;
}

export interface SavedRoom {
  state: SavedState;
  /** Each person's token, by seat id. */
  tokens: Record<number, string>;
  isPublic: boolean;
}

export interface RoomSummary extends Record<string, string | number | boolean> {
  tick: number;
  players: number;
  bots: number;
}

/** A room that is further behind than this lets the time go, and does not race to make it up. */
const MAX_CATCH_UP_TICKS = 6;
const BATCHES_PER_SECOND = 30;
/** A Durable Object's soft limit. */
const MAX_MESSAGES_PER_SECOND = 1000;
const PING_SECONDS = 2;

/** One match, with no socket and no clock of its own: frames and the time come in, and `advance` hands frames out. */
export class Room<Socket> {
  readonly gate: Gate<Socket> = new Gate((peer) => this.seating.onGone(this.state, peer));
  readonly seating: Seating<Socket>;
  /** Made by the first hello, which brings the settings. */
  state: State | undefined;
  /** Whether it was set up to be listed in the lobby. */
  isPublic = false;
  /** When `advance` next has work to do. */
  nextTickAtMs = -Infinity;
  readonly #layout: Layout;
  readonly #snapshotTicks: number;
  #publisher: Publisher | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly options: RoomOptions,
  ) {
    this.#layout = layoutOf(rules.game.schema);
    this.#snapshotTicks = rules.snapshotTicks ?? 2;
    this.seating = new Seating(this.gate, options.epoch);
    if (options.saved) this.#restore(options.saved);
  }

  /** Runs the ticks that are due, on absolute deadlines. Call it at `nextTickAtMs` while the gate has sockets. */
  advance(nowMs: number): Output<Socket>[] {
    const { tickMs } = this.#layout;
    if (this.nextTickAtMs < nowMs - MAX_CATCH_UP_TICKS * tickMs) this.nextTickAtMs = nowMs;
    for (; this.nextTickAtMs <= nowMs; this.nextTickAtMs += tickMs) {
      this.gate.drain((arrival) => this.#onFrame(arrival));
      this.gate.closeSilent(nowMs);
      if (this.state && this.seating.connected > 0) this.#tick(this.state, nowMs);
    }
    return this.gate.takeOutputs();
  }

  summary(): RoomSummary | undefined {
    const { state } = this;
    return (
      state && {
        ...this.rules.describe?.(state),
        tick: state.tick,
        players: this.seating.connected,
        bots: state.bots.size,
      }
    );
  }

  save(): SavedRoom | undefined {
    const tokens = Object.fromEntries([...this.seating.places].map(([id, { token }]) => [id, token]));
    return this.state && { state: saveState(this.state), tokens, isPublic: this.isPublic };
  }

  /** Equal for two rooms whose matches are in the same state. */
  hash(): string {
    return fingerprint(this.save()?.state ?? null);
  }

  #restore({ state: saved, tokens, isPublic }: SavedRoom): void {
    this.isPublic = isPublic;
    const state = this.#adopt(restoreState(this.rules, this.seating, saved));
    for (const seat of state.seats) {
      if (seat.bot) continue;
      seat.connected = false;
      this.seating.places.set(seat.id, {
        token: tokens[seat.id],
        player: undefined,
        peer: undefined,
        seenTick: state.tick,
      });
    }
  }

  #adopt(state: State): State {
    this.#publisher = new Publisher(state);
    this.seating.history = this.#publisher.history;
    return (this.state = state);
  }

  #onFrame({ peer, frame, atMs }: Arrival<Socket>): void {
    const player = this.seating.places.get(peer.seatId)?.player;
    if (isPacket(frame)) {
      if (!player) throw new WireError("the first frame must be a hello");
      return player.receive(frame, atMs, (this.nextTickAtMs - atMs) / this.#layout.tickMs);
    }
    const hello = readHello(frame, this.#layout.hash);
    if (player) return this.#welcome(peer, player);
    if (!this.state) this.isPublic = hello.setup.public === PUBLIC_SETUP.public;
    const state =
      this.state ??
      this.#adopt(new State(this.rules, this.options.secret, this.seating, this.rules.setup(hello.setup)));
    this.#welcome(peer, this.seating.admit(state, peer, hello));
  }

  #welcome(peer: Peer<Socket>, player: Player): void {
    const welcome: Welcome = { seat: player.seat.id, link: player.linkId, snapshotTicks: this.#snapshotTicks };
    this.gate.send(peer, encodeCbor(welcome));
  }

  #tick(state: State, nowMs: number): void {
    const { tickRate } = this.#layout;
    state.tick++;
    for (const seat of state.seats) this.seating.places.get(seat.id)?.player?.runCommands();
    runBots(state);
    if (state.tick % (PING_SECONDS * tickRate) === 0) {
      for (const { player } of this.seating.places.values()) if (player) player.seat.pingMs = player.link.roundTripMs;
    }
    this.seating.sweep(state);
    finishTick(state);
    if (this.#publisher && state.tick % this.#snapshotTicks === 0) this.#publish(this.#publisher, nowMs);
  }

  #publish(publisher: Publisher, nowMs: number): void {
    const { tickRate } = this.#layout;
    const batchTicks = Math.max(
      Math.round(tickRate / BATCHES_PER_SECOND),
      Math.floor((this.seating.connected * tickRate) / MAX_MESSAGES_PER_SECOND) + 1,
    );
    publisher.capture();
    for (const { player, peer } of this.seating.places.values()) {
      if (!player || !peer) continue;
      player.publish(publisher, this.#snapshotTicks, batchTicks);
      for (const frame of player.link.poll(nowMs)) this.gate.send(peer, frame);
    }
  }
}
