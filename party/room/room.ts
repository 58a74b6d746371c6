import type { Rules } from "../../protocol/game";
import { PUBLIC_SETUP } from "../../protocol/lobby";
import { fingerprint, type Secret } from "../../protocol/math/hash";
import { WireError } from "../../protocol/wire/bits";
import { encodeCbor } from "../../protocol/wire/cbor";
import { isPacket } from "../../protocol/wire/frame";
import { readHello, Refusal, type Welcome } from "../../protocol/wire/handshake";
import { layoutOf, type Layout } from "../../protocol/wire/layout";
import { CHECKPOINT_FORMAT, restoreState, saveState, writeCheckpoint, type SavedRoom } from "./checkpoint";
import { Faults } from "./faults";
import { Gate, type Arrival, type Output, type Peer } from "./gate";
import { Keeper, type Draft, type Store } from "./keeper";
import type { Log } from "./log";
import type { Player } from "./player";
import { Publisher } from "./publisher";
import { Recorder } from "./recorder";
import { Seating } from "./seating";
import { State } from "./state";
import { finishTick, runBots } from "./tick";

export interface RoomOptions {
  /** Seeds all that is random. No client may learn it. */
  readonly secret: Secret;
  /** Differs each time that a room of this name starts, so that clients know their old links to be void. */
  readonly epoch: number;
  /** The constructor throws if this cannot be restored. */
  readonly saved?: SavedRoom;
  readonly store?: Store;
  /** Without this, an exception in the game's code is thrown on to the caller of `advance`. */
  readonly log?: Log;
  /** Called at the end of each tick's simulation. It must change nothing. */
  readonly witness?: (state: State) => void;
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

const throwErrors: Log = (level, event, fields) => {
  if (level === "error") throw new Error(String(fields?.stack ?? fields?.error ?? event));
};

/** One match, with no socket and no clock of its own: frames and the time come in, and `advance` hands frames out. */
export class Room<Socket> {
  readonly gate: Gate<Socket> = new Gate((peer) => this.seating.onGone(this.state, peer));
  readonly seating: Seating<Socket>;
  /** Made by the first hello, which brings the settings. */
  state: State | undefined;
  /** Whether it was set up to be listed in the lobby. */
  isPublic = false;
  /** Why it has stopped for good, if it has. */
  failure: "rules" | "storage" | undefined;
  /** When `advance` next has work to do. */
  nextTickAtMs = -Infinity;
  readonly #layout: Layout;
  readonly #snapshotTicks: number;
  readonly #log: Log;
  readonly #faults: Faults;
  readonly #keeper: Keeper;
  #publisher: Publisher | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly options: RoomOptions,
  ) {
    this.#layout = layoutOf(rules.game.schema);
    this.#snapshotTicks = rules.snapshotTicks ?? 2;
    this.#log = options.log ?? throwErrors;
    this.#faults = new Faults(this.#layout.tickRate, this.#log);
    this.#keeper = new Keeper(options.store, () => this.#draft(), this.#log);
    this.seating = new Seating(this.gate, this.#layout, this.#faults, options.epoch);
    if (options.saved) this.#restore(options.saved);
  }

  /**
   * How long `advance` can wait with no snapshot the later for it. A tick that sends nothing may run with the next:
   * that halves the wake-ups, finds the caches warm, and takes in commands that would have just missed it.
   */
  get wakeAtMs(): number {
    const isSilent = this.state && this.seating.connected > 0 && (this.state.tick + 1) % this.#snapshotTicks !== 0;
    return this.nextTickAtMs + (isSilent ? this.#layout.tickMs : 0);
  }

  /** Runs the ticks that are due, on absolute deadlines. Call it by `wakeAtMs` while the gate has sockets. */
  advance(nowMs: number): Output<Socket>[] {
    const { tickMs } = this.#layout;
    if (this.nextTickAtMs < nowMs - MAX_CATCH_UP_TICKS * tickMs) this.nextTickAtMs = nowMs;
    for (; this.nextTickAtMs <= nowMs; this.nextTickAtMs += tickMs) {
      if (this.#faults.fatal || this.#keeper.broken) this.#stop();
      this.gate.drain((arrival) => this.#onArrival(arrival));
      this.gate.closeSilent(nowMs);
      if (this.state && this.seating.connected > 0) this.#tick(this.state, nowMs);
    }
    if (!this.failure) this.#keeper.update(nowMs);
    return this.gate.takeOutputs();
  }

  /** Stores what has changed since the last checkpoint. Call it when the last socket has gone. */
  pause(nowMs: number): void {
    if (!this.failure) this.#keeper.flush(nowMs);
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
    return this.state && structuredClone(this.#contents(this.state));
  }

  /** Equal for two rooms whose matches are in the same state. */
  hash(): string {
    return fingerprint(this.state ? saveState(this.state) : null);
  }

  #contents(state: State): SavedRoom {
    const versions = { format: CHECKPOINT_FORMAT, version: this.rules.version ?? 0 };
    return { ...versions, state: saveState(state), ...this.seating.save(), isPublic: this.isPublic };
  }

  #draft(): Draft {
    const covered = Array.from(this.seating.places.values(), (place) => ({ place, id: place.lastString }));
    const { state } = this;
    const footage = state?.recorder?.take() ?? [];
    const recordedBytes = state?.recorder?.recordedBytes;
    return {
      footage,
      text: () => (state ? writeCheckpoint({ ...this.#contents(state), recordedBytes }) : ""),
      onStored: () => covered.forEach(({ place, id }) => (place.storedString = Math.max(place.storedString, id))),
    };
  }

  #restore(saved: SavedRoom): void {
    this.isPublic = saved.isPublic;
    this.seating.restore(this.#adopt(restoreState(this.rules, this.seating, saved), saved.recordedBytes), saved);
  }

  #stop(): void {
    this.gate.refuseAll(new Refusal("failed", "The room has failed again and again, and has stopped."));
    if (this.failure) return;
    this.failure = this.#faults.fatal ? "rules" : "storage";
    this.#log("error", "stopped", { cause: this.failure, tick: this.state?.tick });
  }

  #adopt(state: State, recordedBytes?: number): State {
    state.recorder = new Recorder(state, this.#snapshotTicks, recordedBytes);
    this.#publisher = new Publisher(state);
    this.seating.history = this.#publisher.history;
    return (this.state = state);
  }

  #onArrival(arrival: Arrival<Socket>): void {
    try {
      this.#onFrame(arrival);
    } catch (error) {
      if (error instanceof WireError || error instanceof Refusal) throw error;
      this.#faults.note(this.state ?? { tick: 0, secret: this.options.secret }, "frame", error, arrival.peer.seatId);
      throw new Refusal("failed", "The room could not deal with this page.");
    }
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
    this.#keeper.hurry();
    this.#log("info", "seated", { seat: peer.seatId, tick: state.tick, sameLink: hello.link !== "" });
  }

  #welcome(peer: Peer<Socket>, player: Player): void {
    const welcome: Welcome = { seat: player.seat.id, link: player.linkId, snapshotTicks: this.#snapshotTicks };
    this.gate.send(peer, encodeCbor(welcome));
  }

  #tick(state: State, nowMs: number): void {
    const { tickRate } = this.#layout;
    state.tick++;
    this.seating.runCommands(state);
    this.#faults.contain(state, "bots", () => runBots(state));
    if (state.tick % (PING_SECONDS * tickRate) === 0) {
      for (const { player } of this.seating.places.values()) if (player) player.seat.pingMs = player.link.roundTripMs;
    }
    this.#faults.contain(state, "leave", () => this.seating.sweep(state));
    this.#faults.contain(state, "tick", () => finishTick(state));
    this.options.witness?.(state);
    this.#keeper.touch();
    if (state.committed) this.#keeper.commit(nowMs);
    state.committed = false;
    const publisher = this.#publisher;
    if (publisher && state.tick % this.#snapshotTicks === 0 && !this.#keeper.isAwaited)
      this.#faults.contain(state, "snapshot", () => this.#publish(publisher, nowMs));
    this.#faults.contain(state, "recording", () => state.recorder?.update(publisher));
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
