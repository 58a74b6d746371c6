import type { RoomState, Rules } from "../../protocol/game";
import { keyedHash, type Secret } from "../../protocol/math/hash";
import { nextRandom, seedRandom, WORD_RANGE, type RandomState } from "../../protocol/math/random";
import { Stepper } from "../../protocol/stepper";
import { packEvent, unpackEvent, type AnyEvent, type PackedEvent } from "../../protocol/wire/events";
import { OWNER, type Layout } from "../../protocol/wire/layout";
import { pack, unpack, type Loose } from "../../protocol/wire/record";
import { findById, FIRST_FREE_ID } from "../../protocol/wire/row";
import type { Pose, SeatBase } from "../../protocol/wire/schema";
import { Entities, type RoomEntity } from "./entities";
import type { Recorder } from "./recorder";
import { Visibility } from "./visibility";

export type RoomSeat = { -readonly [Name in keyof SeatBase]: SeatBase[Name] } & Loose;

export interface Bot {
  mind: unknown;
  /** The events since it last thought. */
  heard: AnyEvent[];
}

/** What the simulation needs of the people in it. */
export interface People {
  deliver(seatId: number, event: PackedEvent): void;
  knows(seatId: number, entityId: number): boolean;
  rewind(seatId: number, entity: RoomEntity): Pose | undefined;
  dismissed(seatId: number): void;
}

const MAX_HEARD = 64;
const RULES_DOMAIN = 0;
const SEED_DOMAIN = 2;

/** All that a match consists of, and the means by which the rules change it. It knows nothing of sockets. */
export class State implements RoomState {
  readonly stepper: Stepper;
  readonly layout: Layout;
  readonly store: Entities;
  readonly visibility: Visibility;
  readonly bots = new Map<number, Bot>();
  readonly match: Loose;
  /** Replaced, never changed, so that the rules may add and dismiss seats while they go through it. */
  seats: readonly RoomSeat[] = [];
  randomState: RandomState;
  tick = 0;
  world: unknown;
  worldData: unknown;
  worldSerial = 0;
  /** Set by `commit`, until the room has begun to store it. */
  committed = false;
  /** Set by a room. A state that runs by itself records nothing. */
  recorder: Recorder | undefined;
  readonly memory: unknown;

  constructor(
    readonly rules: Rules,
    readonly secret: Secret,
    private readonly people: People,
    start: { world: unknown; memory: unknown; match?: object },
  ) {
    this.stepper = new Stepper(rules.game);
    this.layout = this.stepper.layout;
    this.store = new Entities(this.layout, secret);
    this.visibility = new Visibility(this);
    this.randomState = seedRandom(keyedHash(secret, SEED_DOMAIN, 0, 0, 0));
    this.match = unpack(this.layout.match, pack(this.layout.match, start.match ?? {}));
    this.memory = start.memory;
    this.setWorld(start.world);
  }

  seat(id: number): RoomSeat | undefined {
    return findById(this.seats, id);
  }

  avatar(seat: SeatBase): RoomEntity | undefined {
    return this.store.get(seat.id);
  }

  entities(type: string): readonly never[] {
    return this.store.ofType(type) as never[];
  }

  spawnAvatar(seat: SeatBase, start: object): RoomEntity {
    return this.store.spawnAvatar(seat.id, this.rules.game.schema.avatar, start);
  }

  spawn(type: string, start: object, owner?: SeatBase): never {
    return this.store.spawn(type, start, owner?.id ?? 0, 0) as never;
  }

  remove(entity: { id: number }): void {
    this.store.remove(entity.id);
  }

  emit(event: AnyEvent, to?: SeatBase): void {
    const packed = packEvent(this.layout, event);
    this.recorder?.onEvent(event, packed, to);
    for (const seat of to ? [to] : this.seats) {
      const bot = this.bots.get(seat.id);
      if (!bot) this.people.deliver(seat.id, packed);
      else if (bot.heard.length < MAX_HEARD) bot.heard.push(unpackEvent(this.layout, packed));
    }
  }

  knows(seat: RoomSeat, { id }: { id: number }): boolean {
    if (!seat.bot) return this.people.knows(seat.id, id);
    const entity = this.store.get(id);
    return entity !== undefined && this.visibility.knows(seat, entity);
  }

  rewind(seat: SeatBase, { id }: { id: number }): Pose | undefined {
    const entity = this.store.get(id);
    return entity && (seat.bot ? entity : this.people.rewind(seat.id, entity));
  }

  random(): number {
    return nextRandom(this.randomState);
  }

  secretRandom(a: number, b: number, c: number): number {
    return keyedHash(this.secret, RULES_DOMAIN, a, b, c) / WORD_RANGE;
  }

  addBot(name: string, mind: unknown): RoomSeat | undefined {
    const seat = this.addSeat({ name, bot: true, connected: true });
    if (!seat) return undefined;
    this.bots.set(seat.id, { mind, heard: [] });
    this.rules.onJoin(this, seat);
    return seat;
  }

  /** Fills the lowest free seat, without telling the rules. */
  addSeat(values: object, id = this.#freeSeatId()): RoomSeat | undefined {
    if (this.seats.length >= Math.min(this.rules.maxSeats, FIRST_FREE_ID - 1)) return undefined;
    const shape = this.layout.seat[OWNER];
    // Copied, since V8 makes a hash table of an object that gains many fields one by one.
    const seat = { id, ...unpack(shape, pack(shape, values)) } as RoomSeat;
    this.seats = [...this.seats, seat].sort((a, b) => a.id - b.id);
    return seat;
  }

  dismiss(seat: RoomSeat): void {
    if (this.seat(seat.id) !== seat) return;
    try {
      this.rules.onLeave?.(this, seat);
    } finally {
      this.#vacate(seat);
    }
  }

  commit(): void {
    this.committed = true;
  }

  startRecording(): void {
    this.recorder?.start();
  }

  record(event: AnyEvent): void {
    this.recorder?.record(packEvent(this.layout, event));
  }

  finishRecording(): string {
    this.commit();
    return this.recorder?.finish() ?? "";
  }

  #vacate(seat: RoomSeat): void {
    this.seats = this.seats.filter((other) => other !== seat);
    this.store.remove(seat.id);
    // Or whoever takes the seat next would own them.
    for (const entity of this.store.all) if (entity.owner === seat.id) Object.assign(entity, { owner: 0, origin: 0 });
    if (!this.bots.delete(seat.id)) this.people.dismissed(seat.id);
  }

  setWorld(data: unknown): void {
    this.world = this.rules.game.loadWorld(data);
    this.worldData = data;
    this.worldSerial++;
  }

  #freeSeatId(): number {
    const gap = this.seats.findIndex((seat, index) => seat.id !== index + 1);
    return (gap < 0 ? this.seats.length : gap) + 1;
  }
}
