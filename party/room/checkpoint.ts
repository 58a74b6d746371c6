// A checkpoint is a stored format. A change here that an old one cannot be read by needs a new CHECKPOINT_FORMAT.
import type { Rules } from "../../protocol/game";
import type { Secret } from "../../protocol/math/hash";
import type { RoomEntity } from "./entities";
import type { Letter } from "./mail";
import { State, type Bot, type People, type RoomSeat } from "./state";

export const CHECKPOINT_FORMAT = 1;
/** JSON has no infinities and no NaN, which the rules may well remember. One is written as `{ "$number": "NaN" }`. */
const NUMBER_KEY = "$number";

/** A match as plain data, with every field by its name, so that it does not depend on the wire or on a replay. */
export interface SavedState {
  tick: number;
  secret: Secret;
  random: number;
  world: unknown;
  worldSerial: number;
  match: Record<string, unknown>;
  memory: unknown;
  seats: RoomSeat[];
  bots: Record<number, Bot>;
  entities: RoomEntity[];
  idDraws: number;
  lives: Record<number, number>;
}

/** What lasts of a person's claim to a seat. */
export interface SavedPlace {
  readonly token: string;
  /** The newest page that has held it. */
  page: number;
  /** The id of the last command string that was run. */
  lastString: number;
  /** The last tick at which they did anything. */
  activeTick: number;
}

export interface SavedRoom {
  format: number;
  /** The `version` of the rules that wrote it. */
  version: number;
  state: SavedState;
  /** By seat id. */
  places: Record<number, SavedPlace>;
  letters: Letter[];
  isPublic: boolean;
  /** The length so far of the recording that is under way, if one is. */
  recordedBytes?: number;
}

/** The result shares its parts with the state: write it out or copy it before the next tick. */
export function saveState(state: State): SavedState {
  return {
    tick: state.tick,
    secret: state.secret,
    random: state.randomState.counter,
    world: state.worldData,
    worldSerial: state.worldSerial,
    match: state.match,
    memory: state.memory,
    seats: [...state.seats],
    bots: Object.fromEntries(state.bots),
    entities: [...state.store.all],
    idDraws: state.store.draws,
    lives: state.store.lives,
  };
}

/** Passes the match through the game's `migrate`. A field that the schema has gained since then takes its default. */
export function restoreState(rules: Rules, people: People, { state: original, version }: SavedRoom): State {
  if (version > (rules.version ?? 0)) throw new Error(`The checkpoint is of a later version of the game, ${version}`);
  const saved = structuredClone(original);
  rules.migrate?.(saved, version);
  const state = new State(rules, saved.secret, people, saved);
  state.tick = saved.tick;
  state.randomState = { counter: saved.random };
  state.worldSerial = saved.worldSerial;
  for (const seat of saved.seats) {
    if (!state.addSeat(seat, seat.id)) throw new Error("The checkpoint has more seats than the game");
  }
  for (const [id, bot] of Object.entries(saved.bots)) state.bots.set(Number(id), bot);
  for (const entity of saved.entities)
    state.store.add(entity.id, entity.type, entity.life, entity, entity.owner, entity.origin);
  state.store.draws = saved.idDraws;
  state.store.lives = saved.lives;
  return state;
}

export function writeCheckpoint(saved: SavedRoom): string {
  return JSON.stringify(saved, (_, value: unknown) =>
    typeof value === "number" && !Number.isFinite(value) ? { [NUMBER_KEY]: String(value) } : value,
  );
}

/** Throws if the text is no checkpoint of this format. The error quotes none of it, since it holds tokens. */
export function readCheckpoint(text: string): SavedRoom {
  const saved = parse(text);
  if (!isRecord(saved)) throw new Error("The checkpoint is not a JSON object");
  if (saved.format !== CHECKPOINT_FORMAT) throw new Error(`The checkpoint is not of format ${CHECKPOINT_FORMAT}`);
  const { version, state, places, letters } = saved;
  const isWhole =
    isRecord(state) &&
    isRecord(places) &&
    [state.match, state.bots, state.lives].every(isRecord) &&
    [version, state.tick, state.random, state.worldSerial, state.idDraws].every(Number.isInteger) &&
    isListOf(state.secret, Number.isInteger) &&
    isListOf(state.entities, (entity) => isRecord(entity) && Number.isInteger(entity.id)) &&
    isListOf(state.seats, (seat) => isRecord(seat) && (seat.bot === true || isPlace(places[seat.id as number]))) &&
    isListOf(letters, (letter) => isRecord(letter) && isRecord(letter.event) && Array.isArray(letter.readers));
  if (!isWhole) throw new Error("The checkpoint lacks a part");
  return saved as unknown as SavedRoom;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text, (_, value: unknown) =>
      isRecord(value) && NUMBER_KEY in value ? Number(value[NUMBER_KEY]) : value,
    );
  } catch {
    return undefined;
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isListOf(value: unknown, test: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(test);
}

function isPlace(place: unknown): boolean {
  if (!isRecord(place) || typeof place.token !== "string") return false;
  return [place.page, place.lastString, place.activeTick].every(Number.isInteger);
}
