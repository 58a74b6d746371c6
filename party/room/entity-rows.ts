import { EVERYONE, OWNER, TEAM, type Access, type Layout } from "../../protocol/wire/layout";
import type { Packed, Shape } from "../../protocol/wire/record";
import { packRow, type Row } from "../../protocol/wire/row";
import type { RoomEntity } from "./entities";

/** For each of a narrower shape's fields, its index in the owner's. */
const placesByShape = new WeakMap<Shape, readonly number[]>();

/** The part of an owner's fields that a narrower shape has. Returns `previous` itself if nothing differs from it. */
function narrow(shapes: readonly Shape[], access: Access, fields: Packed, previous?: Packed): Packed {
  const shape = shapes[access];
  if (shape.names.length === fields.length) return fields;
  let places = placesByShape.get(shape);
  if (!places) placesByShape.set(shape, (places = shape.names.map((name) => shapes[OWNER].names.indexOf(name))));
  let same = previous !== undefined;
  for (let i = 0; same && i < places.length; i++) same = fields[places[i]] === previous?.[i];
  return same && previous ? previous : places.map((place) => fields[place]);
}

/** One entity's newest rows, at each level of access. The entity itself is read only once for all three. */
export class EntityRows {
  everyone: Row;
  /** Kept up only while its owner has a team. */
  team: Row;
  owner: Row;
  /** Its owner's seat and team, or 0. */
  ownerId = 0;
  ownerTeam = 0;

  constructor(
    private readonly layout: Layout,
    readonly entity: RoomEntity,
  ) {
    this.everyone = packRow(layout, entity, EVERYONE);
    this.team = packRow(layout, entity, TEAM);
    this.owner = packRow(layout, entity, OWNER);
  }

  /** An entity that has not changed keeps its rows. */
  update(ownerTeam: number): void {
    const joinedTeam = this.ownerTeam === 0 && ownerTeam !== 0;
    if (joinedTeam) this.team = packRow(this.layout, this.entity, TEAM);
    this.ownerId = this.entity.owner;
    this.ownerTeam = ownerTeam;
    const was = this.owner;
    const row = packRow(this.layout, this.entity, OWNER, was);
    const isStill = row.x === was.x && row.y === was.y && row.vx === was.vx && row.vy === was.vy;
    if (isStill && row.rotation === was.rotation && row.fields === was.fields && row.origin === was.origin) return;
    this.owner = row;
    if (ownerTeam !== 0 && !joinedTeam) this.team = this.#narrow(row, was, this.team);
    this.everyone = this.#narrow(row, was, this.everyone);
  }

  #narrow(row: Row, was: Row, previous: Row): Row {
    const { id, type, life, x, y, vx, vy, rotation } = row;
    const { access } = previous;
    const { shapes } = this.layout.entities[type];
    const fields = row.fields === was.fields ? previous.fields : narrow(shapes, access, row.fields, previous.fields);
    return { id, type, life, access, origin: 0, x, y, vx, vy, rotation, fields };
  }
}
