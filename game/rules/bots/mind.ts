import type { Point } from "../../../protocol/math/point";

/** All that a bot remembers between thoughts. Plain data. */
export interface Mind {
  goal: Point | null;
  /** Where it last saw the enemy that it is fighting. */
  target: Point | null;
  /** For how many thoughts it has had that enemy in sight. */
  focus: number;
  aim: number;
  aimError: number;
  strafe: number;
}

export function newMind(): Mind {
  return { goal: null, target: null, focus: 0, aim: 0, aimError: 0, strafe: 1 };
}
