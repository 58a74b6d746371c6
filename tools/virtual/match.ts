import type { SavedRoom } from "../../party/room/checkpoint";
import { Room, type RoomOptions } from "../../party/room/room";
import type { RoomState, Rules } from "../../protocol/game";
import { Conditioner, PERFECT, type Conditions } from "../../protocol/link/conditioner";
import { nextRandom, seedRandom, WORD_RANGE, type RandomState } from "../../protocol/math/random";
import { eraseRules } from "../../protocol/stepper";
import type { Schema } from "../../protocol/wire/schema";
import { VirtualPlayer, type PlayerOptions } from "./player";
import { VirtualSocket } from "./socket";

export interface MatchOptions extends Pick<RoomOptions, "store" | "log"> {
  readonly seed?: number;
  readonly setup?: Record<string, string>;
  /** For every player who is given none of their own. */
  readonly conditions?: Conditions;
  readonly saved?: SavedRoom;
}

/** A real room and real clients, joined by a seeded network under virtual time. A seed gives the same run each time. */
export class VirtualMatch<S extends Schema, World, Effect, Memory, Mind> {
  room: Room<VirtualSocket>;
  readonly players: VirtualPlayer<S, World, Effect>[] = [];
  nowMs = 0;
  /** Called each time that the room has run. */
  onTick: (() => void) | undefined;
  readonly #random: RandomState;
  #sockets: VirtualSocket[] = [];
  #epoch = 0;

  constructor(
    private readonly rules: Rules<S, World, Effect, Memory, Mind>,
    private readonly options: MatchOptions = {},
  ) {
    this.#random = seedRandom(options.seed ?? 1);
    this.room = this.#newRoom(options.saved);
  }

  /** The room's state, as the rules see it. There is none until the first player's hello has arrived. */
  get state(): RoomState<S, World, Memory, Mind> {
    if (!this.room.state) throw new Error("Nobody has joined the room yet");
    return this.room.state as unknown as RoomState<S, World, Memory, Mind>;
  }

  join(options: PlayerOptions<S, World, Effect> = {}): VirtualPlayer<S, World, Effect> {
    const player: VirtualPlayer<S, World, Effect> = new VirtualPlayer(
      this.rules.game,
      {
        name: `Player ${this.players.length + 1}`,
        token: `virtual-token-${this.#word()}-0`,
        setup: this.options.setup,
        conditions: this.options.conditions ?? PERFECT,
        ...options,
      },
      this.nowMs + nextRandom(this.#random) * 16,
      (events) => {
        const socket = new VirtualSocket(
          player,
          events,
          this,
          new Conditioner(PERFECT, this.#word()),
          new Conditioner(PERFECT, this.#word()),
        );
        this.#sockets.push(socket);
        return socket;
      },
      this,
    );
    this.players.push(player);
    return player;
  }

  /** Closes a player's page and opens another in the same tab. The old one's socket is left to fall silent. */
  reload(
    old: VirtualPlayer<S, World, Effect>,
    options: PlayerOptions<S, World, Effect> = {},
  ): VirtualPlayer<S, World, Effect> {
    old.offline = true;
    this.players.splice(this.players.indexOf(old), 1);
    return this.join({ ...old.options, token: old.token, handover: old.kept, ...options });
  }

  /** Replaces the room, as a deploy does: every socket is dropped. */
  restart(saved: SavedRoom | undefined): void {
    for (const socket of this.#sockets) socket.closeFromRoom(1006, "");
    this.room = this.#newRoom(saved);
  }

  run(durationMs: number): void {
    const endMs = this.nowMs + durationMs;
    while (this.#step(endMs));
    this.nowMs = endMs;
  }

  /** Runs until a condition holds, and returns how long that took. Throws if it takes longer than `limitMs`. */
  runUntil(condition: () => boolean, limitMs = 30_000): number {
    const startMs = this.nowMs;
    while (!condition()) {
      if (!this.#step(startMs + limitMs)) throw new Error(`Still not so after ${limitMs} ms: ${condition.toString()}`);
    }
    return this.nowMs - startMs;
  }

  /** Does whatever is due first, unless that is after `endMs`. */
  #step(endMs: number): boolean {
    let first: VirtualSocket | VirtualPlayer<S, World, Effect> | undefined;
    let atMs = this.room.gate.size > 0 ? this.room.nextTickAtMs : Infinity;
    for (const socket of this.#sockets) if (socket.nextAtMs < atMs) atMs = (first = socket).nextAtMs;
    for (const player of this.players) if (player.nextAtMs < atMs) atMs = (first = player).nextAtMs;
    if (atMs > endMs) return false;
    this.nowMs = Math.max(this.nowMs, atMs);
    if (first instanceof VirtualSocket) {
      first.act(this.room.gate, this.nowMs);
      if (first.finished) this.#sockets = this.#sockets.filter((socket) => socket !== first);
    } else if (first) first.act(this.nowMs);
    else this.#tick();
    return true;
  }

  #tick(): void {
    for (const output of this.room.advance(this.nowMs)) {
      if ("frame" in output) output.socket.sendFromRoom(output.frame);
      else output.socket.closeFromRoom(output.code, output.reason);
    }
    this.onTick?.();
  }

  #word(): number {
    return Math.floor(nextRandom(this.#random) * WORD_RANGE);
  }

  #newRoom(saved: SavedRoom | undefined): Room<VirtualSocket> {
    const secret = [this.#word(), this.#word(), this.#word(), this.#word()] as const;
    const { store, log } = this.options;
    return new Room(eraseRules(this.rules), { secret, epoch: ++this.#epoch, saved, store, log });
  }
}
