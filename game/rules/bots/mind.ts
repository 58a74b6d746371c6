import type { Point } from "../../../protocol/math/point";

import type { Skill } from "../../shared/schema";

/** All that a bot remembers between thoughts. Plain data. */
export interface Mind {
  skill: Skill;
  goal: Point | null;
  /** Where it last saw the enemy that it is fighting. */
  target: Point | null;
  /** For how many thoughts it has had that enemy in sight. */
  focus: number;
  aim: number;
  aimError: number;
  strafe: number;
}

export function newMind(skill: Skill): Mind {
  return { skill, goal: null, target: null, focus: 0, aim: 0, aimError: 0, strafe: 1 };
}
