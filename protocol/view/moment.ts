// What a screen shows at a time between snapshots. The client draws with these functions and the room judges shots
// with them, so the two agree to the bit.
import { clamp, lerp } from "../math/scalar";
import { turnBetween } from "../math/trig";
import type { Layout } from "../wire/layout";
import { findById, isSameEntity, poseOf, type Row } from "../wire/row";
import type { Pose } from "../wire/schema";

/** Drawn times are whole numbers of these parts of a tick, so that a command can name one exactly. */
export const TIME_STEPS = 64;
/** How long an entity is carried on by its velocity when there is no snapshot to move towards. */
const MAX_CARRY_MS = 100;
/** And how long while it is held, waiting for its turn under a byte budget. */
const MAX_HELD_CARRY_MS = 1000;

export interface View {
  readonly tick: number;
  readonly rows: readonly Row[];
}

/** A time, in ticks, and the two snapshots that it is drawn from. They are the same one when the buffer is dry. */
export interface Moment<V extends View = View> {
  readonly time: number;
  readonly from: V;
  readonly to: V;
}

/** A moment as a command names it: by its snapshots' ticks. */
export interface Claim {
  readonly time: number;
  readonly from: number;
  readonly to: number;
}

/** `views` is sorted by tick, and not empty. */
export function momentAt<V extends View>(views: readonly V[], time: number): Moment<V> {
  let index = views.length - 1;
  while (index > 0 && views[index].tick > time) index--;
  const from = views[index];
  return { time, from, to: from.tick > time ? from : (views[index + 1] ?? from) };
}

/** The row that stands for an id on screen. One that has only just entered the view is shown at once. */
export function rowAt({ from, to }: Moment, id: number): Row | undefined {
  return findById(from.rows, id) ?? findById(to.rows, id);
}

/** Where a row is at its view's tick. */
function poseIn(layout: Layout, { tick }: View, row: Row): Pose {
  const pose = poseOf(layout, row);
  if (row.heldSince === undefined) return pose;
  const seconds = Math.min((tick - row.heldSince) * layout.tickMs, MAX_HELD_CARRY_MS) / 1000;
  pose.x += pose.vx * seconds;
  pose.y += pose.vy * seconds;
  return pose;
}

/** Where a row that `rowAt` gave is drawn. */
export function poseAt(layout: Layout, { time, from, to }: Moment, row: Row): Pose {
  const later = from === to ? undefined : findById(to.rows, row.id);
  const entering = later !== undefined && findById(from.rows, row.id) === undefined;
  const pose = poseIn(layout, entering ? to : from, row);
  if (later && !entering && isSameEntity(row, later)) {
    const target = poseIn(layout, to, later);
    const fraction = (time - from.tick) / (to.tick - from.tick);
    pose.x = lerp(pose.x, target.x, fraction);
    pose.y = lerp(pose.y, target.y, fraction);
    pose.vx = lerp(pose.vx, target.vx, fraction);
    pose.vy = lerp(pose.vy, target.vy, fraction);
    pose.rotation += turnBetween(pose.rotation, target.rotation) * fraction;
    return pose;
  }
  const seconds = clamp((time - (entering ? to : from).tick) * layout.tickMs, -MAX_CARRY_MS, MAX_CARRY_MS) / 1000;
  pose.x += pose.vx * seconds;
  pose.y += pose.vy * seconds;
  return pose;
}
