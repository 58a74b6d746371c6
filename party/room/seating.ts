import type { PackedEvent } from "../../protocol/wire/events";
import { Refusal, type Hello } from "../../protocol/wire/handshake";
import { MAX_NAME_BYTES } from "../../protocol/wire/layout";
import type { Pose } from "../../protocol/wire/schema";
import { cutText, tidyText } from "../../protocol/wire/text";
import type { View } from "../../protocol/view/moment";
import type { RoomEntity } from "./entities";
import type { Gate, Peer } from "./gate";
import { Player } from "./player";
import type { People, RoomSeat, State } from "./state";

/** A person's claim to a seat. It outlasts their sockets. */
export interface Place<Socket> {
  readonly token: string;
  player: Player | undefined;
  peer: Peer<Socket> | undefined;
  /** The last tick at which they were connected. */
  seenTick: number;
  /** Since when they have been away by the clock, which runs on while an empty room does not tick. */
  awaySinceMs?: number;
}

const HOLD_SECONDS = 60;

/** Who sits where. */
export class Seating<Socket> implements People {
  /** By seat id. */
  readonly places = new Map<number, Place<Socket>>();
  /** Where to find the entities that a seat was not sent. */
  history: readonly View[] = [];
  #links = 0;

  constructor(
    private readonly gate: Gate<Socket>,
    private readonly epoch: number,
  ) {}

  get connected(): number {
    let count = 0;
    for (const { peer } of this.places.values()) if (peer) count++;
    return count;
  }

  /** Gives the socket the seat that its token owns, or a new one. */
  admit(state: State, peer: Peer<Socket>, hello: Hello): Player {
    const held = state.seats.find(({ id }) => this.places.get(id)?.token === hello.token);
    const seat = held ?? this.#newSeat(state, hello.name, peer.heardAtMs);
    const place = this.places.get(seat.id) ?? {
      token: hello.token,
      player: undefined,
      peer: undefined,
      seenTick: state.tick,
    };
    this.places.set(seat.id, place);
    if (place.peer)
      this.gate.refuse(place.peer, new Refusal("replaced", "This seat is now being played from another page."));

    if (place.player?.linkId === hello.link) place.player.reconnect(hello.mode);
    else place.player = new Player(state, seat, `${this.epoch}.${++this.#links}`, hello.mode);
    const { player } = place;
    place.peer = peer;
    peer.seatId = seat.id;
    seat.connected = true;
    if (!held) state.rules.onJoin(state, seat);
    return player;
  }

  onGone(state: State | undefined, peer: Peer<Socket>): void {
    const place = this.places.get(peer.seatId);
    if (place?.peer !== peer) return;
    place.peer = undefined;
    place.awaySinceMs = peer.heardAtMs;
    place.player?.reconnect("ordered");
    const seat = state?.seat(peer.seatId);
    if (seat) seat.connected = false;
  }

  /** Frees the seats that have been held long enough, and drops the links that have overflowed. */
  sweep(state: State): void {
    for (const [id, place] of this.places) {
      const refusal = place.player?.refusal;
      if (refusal && place.peer) this.gate.refuse(place.peer, refusal);
      if (refusal) place.player = undefined;
      if (place.peer) place.seenTick = state.tick;
      const seat = state.tick - place.seenTick > HOLD_SECONDS * state.layout.tickRate ? state.seat(id) : undefined;
      if (seat) state.dismiss(seat);
    }
  }

  deliver(seatId: number, event: PackedEvent): void {
    this.places.get(seatId)?.player?.deliver(event);
  }

  knows(seatId: number, entityId: number): boolean {
    return this.places.get(seatId)?.player?.knows(entityId) ?? false;
  }

  rewind(seatId: number, entity: RoomEntity): Pose | undefined {
    const player = this.places.get(seatId)?.player;
    return player ? player.rewind.pose(entity, this.history) : entity;
  }

  dismissed(seatId: number): void {
    const peer = this.places.get(seatId)?.peer;
    this.places.delete(seatId);
    if (peer) this.gate.refuse(peer, new Refusal("kicked", "You were removed from the room."));
  }

  /** The seat that a full room gives up: one that has been held long enough, or else a bot's. */
  #spareSeat(state: State, nowMs: number): RoomSeat | undefined {
    // In a restored room, nobody has been timed yet.
    for (const place of this.places.values()) place.awaySinceMs ??= nowMs;
    const lapsed = state.seats.find(({ id }) => {
      const place = this.places.get(id);
      return !place?.peer && nowMs - (place?.awaySinceMs ?? nowMs) > HOLD_SECONDS * 1000;
    });
    return lapsed ?? state.seats.findLast((seat) => seat.bot);
  }

  #newSeat(state: State, name: string, nowMs: number): RoomSeat {
    const spare = state.seats.length >= state.rules.maxSeats ? this.#spareSeat(state, nowMs) : undefined;
    if (spare) state.dismiss(spare);
    const seat = state.addSeat({ name: cutText(tidyText(name), MAX_NAME_BYTES) });
    if (!seat) throw new Refusal("full", "This room is full.");
    return seat;
  }
}
