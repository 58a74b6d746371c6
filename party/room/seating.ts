import { packEvent, unpackEvent, type PackedEvent } from "../../protocol/wire/events";
import { HOLD_SECONDS, Refusal, type Hello } from "../../protocol/wire/handshake";
import { MAX_NAME_BYTES, type Layout } from "../../protocol/wire/layout";
import type { Pose } from "../../protocol/wire/schema";
import { cutText, tidyText } from "../../protocol/wire/text";
import type { View } from "../../protocol/view/moment";
import type { SavedPlace, SavedRoom } from "./checkpoint";
import type { RoomEntity } from "./entities";
import type { Faults } from "./faults";
import type { Gate, Peer } from "./gate";
import { Mail } from "./mail";
import { Player } from "./player";
import type { People, RoomSeat, State } from "./state";
import { runCommandString } from "./tick";

/** A person's claim to a seat. It outlasts their sockets. */
export interface Place<Socket> extends SavedPlace {
  player?: Player;
  peer?: Peer<Socket>;
  /** The id of the last command string that a durable checkpoint covers. */
  storedString: number;
  /** The last tick at which they were connected. */
  seenTick: number;
  /** Since when they have been away by the clock, which runs on while an empty room does not tick. */
  awaySinceMs?: number;
}

const IDLE_SECONDS = 180;
const SEAT_FAILED = "The room could not run this page's commands.";

/** Who sits where. */
export class Seating<Socket> implements People {
  /** By seat id. */
  readonly places = new Map<number, Place<Socket>>();
  readonly mail = new Mail();
  /** Where to find the entities that a seat was not sent. */
  history: readonly View[] = [];
  #links = 0;

  constructor(
    private readonly gate: Gate<Socket>,
    private readonly layout: Layout,
    private readonly faults: Faults,
    private readonly epoch: number,
  ) {}

  get connected(): number {
    let count = 0;
    for (const { peer } of this.places.values()) if (peer) count++;
    return count;
  }

  save(): Pick<SavedRoom, "places" | "letters"> {
    const places: SavedRoom["places"] = {};
    for (const [id, { token, page, lastString, activeTick }] of this.places)
      places[id] = { token, page, lastString, activeTick };
    return { places, letters: this.mail.letters };
  }

  restore(state: State, { places, letters }: SavedRoom): void {
    for (const seat of state.seats) {
      if (seat.bot) continue;
      seat.connected = false;
      this.places.set(seat.id, { ...places[seat.id], storedString: places[seat.id].lastString, seenTick: state.tick });
    }
    const isDeclared = (type: string): boolean => this.layout.events.some(({ name }) => name === type);
    this.mail.letters = structuredClone(letters.filter(({ event }) => isDeclared(event.type)));
  }

  /** Gives the socket the seat that its token owns, or a new one. */
  admit(state: State, peer: Peer<Socket>, { token, page, name, link, mode }: Hello): Player {
    const held = state.seats.find(({ id }) => this.places.get(id)?.token === token);
    const seat = held ?? this.#newSeat(state, name, peer.heardAtMs);
    const { tick } = state;
    const fresh: Place<Socket> = { token, page, lastString: 0, storedString: 0, activeTick: tick, seenTick: tick };
    const place = this.places.get(seat.id) ?? fresh;
    this.places.set(seat.id, place);
    const replaced = new Refusal("replaced", "This seat is now being played from another page.");
    // The older page was cut off when it lost the seat, and has not heard.
    if (page < place.page) throw replaced;
    if (page > place.page) Object.assign(place, { page, activeTick: tick });
    if (place.peer) this.gate.refuse(place.peer, replaced);

    if (place.player?.linkId === link && !place.player.refusal) place.player.reconnect(mode);
    else place.player = this.#newPlayer(state, seat, place, mode);
    const { player } = place;
    place.peer = peer;
    peer.seatId = seat.id;
    seat.connected = true;
    if (!held) this.#join(state, seat, peer);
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

  runCommands(state: State): void {
    for (const seat of state.seats) {
      const player = this.places.get(seat.id)?.player;
      try {
        player?.runCommands();
      } catch (error) {
        if (!this.faults.blame(state, seat, "command", error) && player)
          player.refusal = new Refusal("failed", SEAT_FAILED);
      }
    }
  }

  /** Frees the seats that are idle or have been held long enough, and drops the links that have been refused. */
  sweep(state: State): void {
    const { tick, rules } = state;
    const { tickRate } = this.layout;
    for (const [id, place] of this.places) {
      const { player } = place;
      if (player?.refusal && place.peer) this.gate.refuse(place.peer, player.refusal);
      if (player?.refusal) place.player = undefined;
      if (player) place.activeTick = Math.max(place.activeTick, player.activeTick);
      if (place.peer) place.seenTick = tick;
      if (place.peer && player?.link.isSettled) this.mail.clear(id);
      if (place.peer) player?.confirmStrings(place.storedString);

      const isIdle = tick - place.activeTick > (rules.idleSeconds ?? IDLE_SECONDS) * tickRate;
      if (isIdle && place.peer) {
        this.gate.refuse(place.peer, new Refusal("idle", "You were away for too long."));
      } else if (tick - place.seenTick <= HOLD_SECONDS * tickRate) continue;
      const seat = state.seat(id);
      if (seat) state.dismiss(seat);
    }
  }

  deliver(seatId: number, event: PackedEvent): void {
    const isLetter = this.mail.isCollecting && this.layout.events[event.type].reliable && this.places.has(seatId);
    const stamp = isLetter ? this.mail.post(seatId, unpackEvent(this.layout, event)) : undefined;
    this.places.get(seatId)?.player?.deliver(event, stamp);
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
    this.mail.clear(seatId);
    if (peer) this.gate.refuse(peer, new Refusal("kicked", "You were removed from the room."));
  }

  #newPlayer(state: State, seat: RoomSeat, place: Place<Socket>, mode: Hello["mode"]): Player {
    const player = new Player(state, seat, `${this.epoch}.${++this.#links}`, mode, (id, text) => {
      if (id <= place.lastString || this.places.get(seat.id) !== place) return;
      Object.assign(place, { lastString: id, activeTick: state.tick });
      try {
        this.mail.collect(seat.id, place.token, id, () => runCommandString(state, seat, text));
      } catch (error) {
        if (!this.faults.blame(state, seat, "command string", error)) throw new Refusal("failed", SEAT_FAILED);
      }
    });
    for (const { event, stamp } of this.mail.waitingFor(seat.id)) player.deliver(packEvent(this.layout, event), stamp);
    return player;
  }

  /** A seat that the rules could not set up is not kept. */
  #join(state: State, seat: RoomSeat, peer: Peer<Socket>): void {
    try {
      state.rules.onJoin(state, seat);
    } catch (error) {
      this.onGone(state, peer);
      this.faults.contain(state, "leave", () => state.dismiss(seat));
      throw error;
    }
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
