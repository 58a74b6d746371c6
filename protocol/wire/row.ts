import { toSteps, type Field } from "./field";
import { OWNER, type Access, type Layout } from "./layout";
import { pack, quantise, unpack, type Loose, type Packed, type Shape } from "./record";
import type { EntityBase, Pose } from "./schema";

/** Seats take the ids below this, and other entities those from it up. */
export const FIRST_FREE_ID = 1024;
export const ID_BITS = 16;
export const LIFE_BITS = 6;
export const ORIGIN_BITS = 12;

export type AnyEntity = EntityBase & Loose;

/** One entity at one tick, in whole steps, with only the fields of one level of access. Never changed once made. */
export interface Row extends Readonly<Pose> {
  readonly id: number;
  readonly type: number;
  readonly life: number;
  readonly access: Access;
  /** For its owner, names the command whose step spawned it (see `originOf`). Otherwise 0. */
  readonly origin: number;
  readonly fields: Packed;
  /** Set if the row is older than its snapshot, which had no bytes for it: the tick at which it was true. */
  readonly heldSince?: number;
}

/** Names the `index`th entity spawned by a command, so that a client can match its own guess with the room's. */
export function originOf(commandNumber: number, index: number): number {
  return 1 + ((commandNumber * 8 + index) % ((1 << ORIGIN_BITS) - 1));
}

export function isSameEntity(a: Row, b: Row): boolean {
  return a.id === b.id && a.type === b.type && a.life === b.life;
}

/** Whether `row` can be coded as a delta against `base`. */
export function continues(base: Row, row: Row): boolean {
  return isSameEntity(base, row) && base.access === row.access;
}

/** A row of the snapshot at `tick`, as it stands in a later one that has no news of it. */
export function hold(row: Row, tick: number): Row {
  return row.heldSince === undefined ? { ...row, heldSince: tick } : row;
}

/** `previous` is an earlier row of the same type and access, whose fields are shared if they have not changed. */
export function packRow(layout: Layout, entity: AnyEntity, access: Access, previous?: Row): Row {
  const { position, velocity, rotation } = layout.motion;
  const type = layout.entityIndex[entity.type];
  return {
    id: entity.id,
    type,
    life: entity.life,
    access,
    origin: access === OWNER && typeof entity.origin === "number" ? entity.origin : 0,
    x: toSteps(position, entity.x),
    y: toSteps(position, entity.y),
    vx: toSteps(velocity, entity.vx),
    vy: toSteps(velocity, entity.vy),
    rotation: toSteps(rotation, entity.rotation),
    fields: pack(layout.entities[type].shapes[access], entity, previous?.fields),
  };
}

export function poseOf({ motion }: Layout, row: Row): Pose {
  return {
    x: row.x / motion.position.stepsPerUnit,
    y: row.y / motion.position.stepsPerUnit,
    vx: row.vx / motion.velocity.stepsPerUnit,
    vy: row.vy / motion.velocity.stepsPerUnit,
    rotation: row.rotation / motion.rotation.stepsPerUnit,
  };
}

/**
 * V8 makes a hash table of an object that gains many fields by computed names, unless another has been given the same
 * ones by definition, in the same order. One such object is kept for each shape.
 */
const forerunners = new WeakMap<Shape, object>();

function bareEntity(layout: Layout, row: Row): AnyEntity {
  const { x, y, vx, vy, rotation } = poseOf(layout, row);
  return { id: row.id, type: layout.entities[row.type].name, life: row.life, x, y, vx, vy, rotation };
}

export function unpackRow(layout: Layout, row: Row): AnyEntity {
  const shape = layout.entities[row.type].shapes[row.access];
  if (!forerunners.has(shape)) {
    const fields = Object.getOwnPropertyDescriptors(unpack(shape, row.fields));
    forerunners.set(shape, Object.defineProperties(bareEntity(layout, row), fields));
  }
  return unpack(shape, row.fields, bareEntity(layout, row)) as AnyEntity;
}

/** Rounds an entity in place to what the wire would carry, so that both ends go on from identical numbers. */
export function quantiseEntity(layout: Layout, entity: AnyEntity): void {
  const { position, velocity, rotation } = layout.motion;
  const { x, y, vx, vy, rotation: angle } = entity;
  const round = (declared: Field, value: number): number => toSteps(declared, value) / declared.stepsPerUnit;
  // Storing is slow, since entities come in many shapes, and most values are round already.
  if (!Object.is(x, round(position, x))) entity.x = round(position, x);
  if (!Object.is(y, round(position, y))) entity.y = round(position, y);
  if (!Object.is(vx, round(velocity, vx))) entity.vx = round(velocity, vx);
  if (!Object.is(vy, round(velocity, vy))) entity.vy = round(velocity, vy);
  if (!Object.is(angle, round(rotation, angle))) entity.rotation = round(rotation, angle);
  quantise(layout.entities[layout.entityIndex[entity.type]].shapes[OWNER], entity);
}

/** A whole entity from the few values that a game gives for a new one. */
export function createEntity(layout: Layout, id: number, type: string, life: number, start: object): AnyEntity {
  if (!(type in layout.entityIndex)) throw new TypeError(`"${type}" is not an entity type of the schema`);
  return unpackRow(layout, packRow(layout, { x: 0, y: 0, vx: 0, vy: 0, rotation: 0, ...start, id, type, life }, OWNER));
}

/** Where an id is in a list that is sorted by id, or -1. */
export function indexOfId(items: readonly { readonly id: number }[], id: number): number {
  for (let low = 0, high = items.length - 1; low <= high;) {
    const middle = (low + high) >> 1;
    const found = items[middle].id;
    if (found === id) return middle;
    if (found < id) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

/** Finds an id in a list that is sorted by id. */
export function findById<Item extends { readonly id: number }>(items: readonly Item[], id: number): Item | undefined {
  // Seats are numbered from 1 with few gaps, so this guess is mostly right.
  if (id > 0 && id <= items.length && items[id - 1].id === id) return items[id - 1];
  const index = indexOfId(items, id);
  return index < 0 ? undefined : items[index];
}
