// `sightline`: the schema, the contract, and maths that gives the same bits everywhere. Both ends import it.
export { field, type Field } from "./wire/field";
export { defineSchema } from "./wire/schema";
export type {
  Avatar,
  Entity,
  GameEvent,
  Input,
  KnownEntity,
  KnownSeat,
  Match,
  Pose,
  Schema,
  Seat,
} from "./wire/schema";
export { defineGame, defineRules } from "./game";
export type { Game, Owned, RoomState, Rules, Senses, StepOutput } from "./game";
export { Refusal } from "./wire/handshake";
export { clamp, lerp } from "./math/scalar";
export { atan2, bearing, cos, sin, TAU, turnBetween } from "./math/trig";
export { distance, length, rayToCircle, type Point } from "./math/point";
export { Grid } from "./math/grid";
export { moveBody } from "./math/collide";
export { inSight, nearlyInSight } from "./math/sight";
