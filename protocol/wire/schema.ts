import type { Field, Fields } from "./field";

/** Everything that a game sends, declared once. */
export interface Schema {
  /** Ticks a second. 60 unless given. */
  readonly tickRate?: number;
  /** The range and precision of every entity's position (m), velocity (m/s) and rotation. */
  readonly motion: {
    readonly position: Field<number>;
    readonly velocity: Field<number>;
    readonly rotation: Field<number>;
  };
  /** What a player sends each tick. */
  readonly input: Fields;
  readonly entities: Readonly<Record<string, Fields>>;
  /** The entity type that a seat steers. */
  readonly avatar: string;
  /** Events are bounded (sent a few times, then dropped) unless they are marked reliable. */
  readonly events: Readonly<Record<string, { readonly reliable?: boolean; readonly fields: Fields }>>;
  /** What everyone knows of the match: phase, clock, scores. */
  readonly match: Fields;
  /** What is known of each seat, seen or not: its line on the scoreboard. */
  readonly seat: Fields;
}

/** Declares a schema, keeping its exact type. */
export function defineSchema<const S extends Schema>(schema: S & { avatar: keyof S["entities"] }): S {
  return schema;
}

type ValueOf<F> = F extends Field<infer Value> ? Value : never;
export type Values<F extends Fields> = { -readonly [Name in keyof F]: ValueOf<F[Name]> };

/** A record as another seat knows it: private fields may be missing. */
export type KnownValues<F extends Fields> = {
  [Name in keyof F as F[Name]["audience"] extends "everyone" ? Name : never]: ValueOf<F[Name]>;
} & { [Name in keyof F as F[Name]["audience"] extends "everyone" ? never : Name]?: ValueOf<F[Name]> };

/** In metres, metres a second, and radians from +x towards +y. */
export interface Pose {
  x: number;
  y: number;
  vx: number;
  vy: number;
  rotation: number;
}

export interface EntityBase<Type extends string = string> extends Pose {
  /** An avatar has its seat's id. Other ids are drawn at random, so that they tell nothing. */
  readonly id: number;
  readonly type: Type;
  /** Differs from that of the id's last holder, as after a respawn. */
  readonly life: number;
}

export interface SeatBase {
  readonly id: number;
  name: string;
  /** Seats with the same number above 0 are teammates. */
  team: number;
  readonly bot: boolean;
  readonly connected: boolean;
  readonly pingMs: number;
}

export type EntityType<S extends Schema> = keyof S["entities"] & string;
export type EventType<S extends Schema> = keyof S["events"] & string;

/** An entity with all its fields. Without `Type`, any of the schema's: test its `type` to narrow it. */
export type Entity<S extends Schema, Type extends EntityType<S> = EntityType<S>> = {
  [T in Type]: EntityBase<T> & Values<S["entities"][T]>;
}[Type];
/** An entity as a client or a bot knows it: its private fields may be missing. */
export type KnownEntity<S extends Schema, Type extends EntityType<S> = EntityType<S>> = {
  [T in Type]: EntityBase<T> & KnownValues<S["entities"][T]>;
}[Type];
/** What a new entity starts with. Fields left out take their defaults. */
export type Start<S extends Schema, Type extends EntityType<S>> = Partial<Pose & Values<S["entities"][Type]>>;
/** An entity of the type that seats steer. */
export type Avatar<S extends Schema> = Entity<S, S["avatar"] & EntityType<S>>;
/** One tick's input. */
export type Input<S extends Schema> = Values<S["input"]>;
/** What everyone knows of the match. */
export type Match<S extends Schema> = Values<S["match"]>;
/** A person's or a bot's place in a room. It outlasts their avatars and their sockets. */
export type Seat<S extends Schema> = SeatBase & Values<S["seat"]>;
/** A seat as a client or a bot knows it: its private fields may be missing. */
export type KnownSeat<S extends Schema> = SeatBase & KnownValues<S["seat"]>;
/** An event: its `type`, and that type's fields. */
export type GameEvent<S extends Schema, Type extends EventType<S> = EventType<S>> = {
  [T in Type]: { type: T } & Values<S["events"][T]["fields"]>;
}[Type];
