import { poseAt, rowAt, type Moment, type View } from "../../protocol/view/moment";
import type { Layout } from "../../protocol/wire/layout";
import { unpack, type Packed } from "../../protocol/wire/record";
import { findById, ID_BITS, LIFE_BITS, unpackRow, type AnyEntity, type Row } from "../../protocol/wire/row";
import type { Stage } from "./stage";

/** The fields that each drawn entity was last unpacked from. Most frames bring no new ones. */
const shownFields = new WeakMap<AnyEntity, Packed>();

/**
 * Puts every entity of a moment on the stage, but for those that `isPredicted` picks out. Those that are only in
 * `ahead`, a later view, are carried back from there.
 */
export function interpolate(
  layout: Layout,
  drawn: Moment,
  ahead: View | undefined,
  stage: Stage,
  isPredicted: (row: Row) => boolean,
): void {
  const place = (moment: Moment, row: Row): void => {
    if (isPredicted(row)) return;
    const key = (((row.type * 3 + row.access) << LIFE_BITS) + row.life) * (1 << ID_BITS) + row.id;
    const known = stage.find(key);
    const entity = known ?? unpackRow(layout, row);
    if (shownFields.get(entity) !== row.fields) {
      if (known) unpack(layout.entities[row.type].shapes[row.access], row.fields, known);
      shownFields.set(entity, row.fields);
    }
    const pose = poseAt(layout, moment, row);
    entity.x = pose.x;
    entity.y = pose.y;
    entity.vx = pose.vx;
    entity.vy = pose.vy;
    entity.rotation = pose.rotation;
    stage.place(key, entity);
  };
  const { time, from, to } = drawn;
  for (const row of from.rows) place(drawn, row);
  if (to !== from) for (const row of to.rows) if (!findById(from.rows, row.id)) place(drawn, row);
  if (ahead) for (const row of ahead.rows) if (!rowAt(drawn, row.id)) place({ time, from: ahead, to: ahead }, row);
}
