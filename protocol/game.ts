// The contract between the engine and a game. A `Game` runs on both ends; its `Rules` run in the room alone.
import type { Point } from "./math/point";
import type {
  Avatar,
  Entity,
  EntityType,
  GameEvent,
  Input,
  KnownEntity,
  KnownSeat,
  Match,
  Pose,
  Schema,
  Seat,
  Start,
} from "./wire/schema";

/** What a step may do besides changing its avatar. */
export interface StepOutput<S extends Schema, Effect> {
  /** Makes an entity that belongs to the avatar's seat. If its type is predicted, its owner sees it at once. */
  spawn<Type extends EntityType<S>>(type: Type, start: Start<S, Type>): void;
  /** Tells the rules, and once only the seat's own page, that something happened: a shot, a footstep. */
  effect(effect: Effect): void;
}

/** The part of a game that both ends run. It must be pure, and use the engine's trigonometry. */
export interface Game<S extends Schema = Schema, World = unknown, Effect = unknown> {
  readonly schema: S;
  /** Builds what never changes during play (walls, say) from the plain data that the room sends. */
  loadWorld(data: unknown): World;
  /** Advances an avatar by one command. */
  step(avatar: Avatar<S>, input: Input<S>, world: World, output: StepOutput<S, Effect>): void;
  /**
   * One tick of each entity type that is predicted to the present. Other types are interpolated.
   *
   * For the avatar's type, it is a tick with no command. Clients run it for other seats' avatars, which lack their
   * private fields there. The room runs it in place of a late command, so an avatar does not wait in a stall.
   */
  readonly predicted?: { readonly [Type in EntityType<S>]?: (entity: Entity<S, Type>, world: World) => void };
  /**
   * Lets avatars and predicted entities act on each other, after each tick's steps: contacts, say. They come sorted by
   * id. A client has only those that it predicts, so list the avatar's type in `predicted` if avatars can touch.
   */
  interact?(entities: readonly Entity<S>[], world: World): void;
  /** Changes the drawn avatar on every frame, for what cannot wait for a tick, such as aim. */
  look?(avatar: Avatar<S>, input: Input<S>): void;
}

/** An entity as the rules see it. `owner` is a seat's id, or 0. */
export type Owned<S extends Schema, Type extends EntityType<S> = EntityType<S>> = Entity<S, Type> & {
  readonly owner: number;
};
export type OwnedAvatar<S extends Schema> = Avatar<S> & { readonly owner: number };

/** The room, as the rules see and change it. */
export interface RoomState<S extends Schema = Schema, World = unknown, Memory = unknown, Mind = unknown> {
  readonly tick: number;
  readonly world: World;
  readonly match: Match<S>;
  /** Whatever else the rules remember. Plain data: it is saved and hashed. */
  readonly memory: Memory;
  /** Sorted by id. */
  readonly seats: readonly Seat<S>[];
  seat(id: number): Seat<S> | undefined;
  avatar(seat: Seat<S>): OwnedAvatar<S> | undefined;
  entities<Type extends EntityType<S>>(type: Type): readonly Owned<S, Type>[];
  /** Gives a seat a new avatar in place of any that it has. Screens do not glide from the old to the new. */
  spawnAvatar(seat: Seat<S>, start: Start<S, S["avatar"] & EntityType<S>>): OwnedAvatar<S>;
  spawn<Type extends EntityType<S>>(type: Type, start: Start<S, Type>, owner?: Seat<S>): Owned<S, Type>;
  remove(entity: { readonly id: number }): void;
  /** Sends an event to one seat, or to all. */
  emit(event: GameEvent<S>, to?: Seat<S>): void;
  /** Whether the seat has been sent this entity. Tell a seat nothing exact of one that it does not know. */
  knows(seat: Seat<S>, entity: { readonly id: number }): boolean;
  /**
   * Where the entity was on the seat's screen for the command that is running, or would have been had it been sent.
   * `undefined` if it did not live then.
   */
  rewind(seat: Seat<S>, entity: { readonly id: number }): Pose | undefined;
  /** Seeded, and uniform in [0, 1). A client that sees many results may work out the next. */
  random(): number;
  /** Uniform in [0, 1), the same for the same three whole numbers, and not to be foreseen by any client. */
  secretRandom(a: number, b: number, c: number): number;
  /** `undefined` if every seat is taken. */
  addBot(name: string, mind: Mind): Seat<S> | undefined;
  /** Frees a seat. A person in it is told that they were removed. */
  dismiss(seat: Seat<S>): void;
  /** Changes the world, and sends its data (up to 256 KiB as CBOR) to every client. */
  setWorld(data: unknown): void;
  /** Stores the room at the end of this tick, and tells nobody of the tick until that is durable. For results. */
  commit(): void;
  /** Begins to record a match. A recording that has not been finished is dropped. */
  startRecording(): void;
  /** Puts an event in the recording, and tells nobody. */
  record(event: GameEvent<S>): void;
  /**
   * Ends the recording with the room as it stands, and commits. Returns its secret key of 32 characters, or "" if none
   * was under way. Hand the key out, as in a field of the match: it fetches `/parties/main/CODE/recordings/KEY`.
   */
  finishRecording(): string;
}

/** A match as an earlier deploy stored it. Every record has its fields by name. */
export interface StoredMatch {
  world: unknown;
  memory: unknown;
  match: Record<string, unknown>;
  seats: Record<string, unknown>[];
  entities: Record<string, unknown>[];
  /** By seat id. */
  bots: Record<number, { mind: unknown }>;
}

/** What a bot knows: what its seat would be sent. */
export interface Senses<S extends Schema = Schema, World = unknown> {
  readonly tick: number;
  readonly world: World;
  readonly match: Match<S>;
  readonly seat: Seat<S>;
  readonly seats: readonly KnownSeat<S>[];
  readonly self: Avatar<S> | undefined;
  readonly entities: readonly KnownEntity<S>[];
  /** Since it last thought. */
  readonly events: readonly GameEvent<S>[];
  random(): number;
  /** Sends a command string. */
  send(text: string): void;
}

export interface BotRules<S extends Schema, World, Mind> {
  /** Looks around and makes plans, ten times a second. */
  think(mind: Mind, senses: Senses<S, World>): void;
  /** Gives this tick's input. */
  act(mind: Mind, self: Readonly<Avatar<S>>, world: World): Partial<Input<S>>;
}

export interface SightRules<S extends Schema, World, Room> {
  /** `sees` is asked only about entities this near the eye, plus twice the margin. */
  readonly rangeMetres: number;
  /** A shorter range for this eye as things stand, where `rangeMetres` is seldom reached. It saves calls to `sees`. */
  rangeFrom?(eye: Point, room: Room): number;
  /** The fastest that an avatar moves, in m/s. The margin grows with it. */
  readonly topSpeed: number;
  /** Where a seat looks from. Its avatar unless given; with none, it knows only its team's avatars. */
  eye?(room: Room, seat: Seat<S>): Point | undefined;
  /** Whether the entity could be seen if it and the eye each moved by up to the margin. */
  sees(eye: Point, entity: Owned<S>, marginMetres: number, world: World, room: Room, seat: Seat<S>): boolean;
}

/** The part of a game that only the room runs. It is as pure as a `Game`: chance comes from `room.random`. */
export interface Rules<S extends Schema = Schema, World = unknown, Effect = unknown, Memory = unknown, Mind = unknown> {
  readonly game: Game<S, World, Effect>;
  /** Up to 1,023. When all are taken, a person who joins gets a bot's. */
  readonly maxSeats: number;
  /** How many people quick play sends to a public room. `maxSeats` unless given. */
  readonly quickPlaySeats?: number;
  /** Ticks between snapshots. 2 unless given. */
  readonly snapshotTicks?: number;
  /** A person whose input has not changed for this long is dropped. 180 unless given. */
  readonly idleSeconds?: number;
  /** Stored with each checkpoint, and 0 unless given. Raise it when `migrate` must tell old from new. */
  readonly version?: number;
  /**
   * Brings a stored match up to date, in place, each time that one is restored. Fields of the schema need nothing: a
   * new one takes its default and an old one is dropped. If it throws, the checkpoint is set aside.
   */
  migrate?(stored: StoredMatch, version: number): void;
  /** Starts a room from its first player's settings. To turn them down, throw a `Refusal`. */
  setup(settings: Readonly<Record<string, string>>): { world: unknown; memory: Memory; match?: Partial<Match<S>> };
  onJoin(room: RoomState<S, World, Memory, Mind>, seat: Seat<S>): void;
  /** Runs just before the seat and its avatar are removed. */
  onLeave?(room: RoomState<S, World, Memory, Mind>, seat: Seat<S>): void;
  /** Runs after the tick's commands, predicted steps and `interact`. */
  onTick?(room: RoomState<S, World, Memory, Mind>): void;
  /** Runs right after the step that had the effect, while `rewind` answers for its command. */
  onEffect?(room: RoomState<S, World, Memory, Mind>, seat: Seat<S>, effect: Effect): void;
  /** Runs for `say hi` with "say" and "hi". Both are one tidy line of a person's text. */
  onCommandString?(room: RoomState<S, World, Memory, Mind>, seat: Seat<S>, verb: string, rest: string): void;
  /** Without this, everyone is sent everything. A seat always knows its own entities and its team's avatars. */
  readonly sight?: SightRules<S, World, RoomState<S, World, Memory, Mind>>;
  /** A seat's budget for snapshots. Over it, entities take turns. 32,000 unless given. */
  readonly bytesPerSecond?: number;
  /** Over the budget, an entity of importance 4 has four times the turns of an equally near one of 1, the default. */
  importance?(entity: Owned<S>, seat: Seat<S>): number;
  /** How far behind the room a seat's snapshots and bounded events are held, as for a spectator. Up to 1,800. */
  delayTicks?(seat: Seat<S>): number;
  /**
   * An event that is sent to all is recorded, and one that is sent to a seat only if this says for whom. The same
   * event for "everyone", sent to one seat after another, is recorded once.
   */
  recordedFor?(event: GameEvent<S>, to: Seat<S>): "everyone" | "seat" | undefined;
  readonly bot?: BotRules<S, World, Mind>;
  /** What anyone may know of the room: it is added to the answer to a GET. */
  describe?(room: RoomState<S, World, Memory, Mind>): Record<string, string | number | boolean>;
}

/** Declares a game, so that the types of its world and its effects follow from its functions. */
export function defineGame<S extends Schema, World, Effect = never>(
  game: Game<S, World, Effect>,
): Game<S, World, Effect> {
  return game;
}

/** Declares a game's rules, so that the type of their memory follows from `setup`. */
export function defineRules<S extends Schema, World, Effect, Memory, Mind>(
  rules: Rules<S, World, Effect, Memory, Mind>,
): Rules<S, World, Effect, Memory, Mind> {
  return rules;
}
