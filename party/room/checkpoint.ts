import type { Rules } from "../../protocol/game";
import type { Secret } from "../../protocol/math/hash";
import type { RoomEntity } from "./entities";
import { State, type Bot, type People, type RoomSeat } from "./state";

/** A match as plain data, with every field by its name, so that it does not depend on the wire or on a replay. */
export interface SavedState {
  tick: number;
  secret: Secret;
  random: number;
  world: unknown;
  worldSerial: number;
  match: object;
  memory: unknown;
  seats: RoomSeat[];
  bots: Record<number, Bot>;
  entities: RoomEntity[];
  idDraws: number;
  lives: Record<number, number>;
}

export function saveState(state: State): SavedState {
  return structuredClone({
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
  });
}

export function restoreState(rules: Rules, people: People, original: SavedState): State {
  const saved = structuredClone(original);
  const state = new State(rules, saved.secret, people, saved);
  state.tick = saved.tick;
  state.randomState = { counter: saved.random };
  state.worldSerial = saved.worldSerial;
  for (const seat of saved.seats) state.addSeat(seat, seat.id);
  for (const [id, bot] of Object.entries(saved.bots)) state.bots.set(Number(id), bot);
  for (const entity of saved.entities)
    state.store.add(entity.id, entity.type, entity.life, entity, entity.owner, entity.origin);
  state.store.draws = saved.idDraws;
  state.store.lives = saved.lives;
  return state;
}
