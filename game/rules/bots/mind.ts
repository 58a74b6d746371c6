import type { Point } from "../../../protocol/math/point";
import type { Skill } from "../../shared/schema";
import type { GrenadeName } from "../../shared/weapons";

/** The enemy that a bot is fighting. Between thoughts it is carried on by its velocity. */
export interface Target extends Point {
  id: number;
  vx: number;
  vy: number;
  /** Counts up from the moment that it was noticed. */
  ticks: number;
  /** Whether a shot could hurt it: it is in range, unprotected, and not just a shoulder round a corner. */
  open: boolean;
}

/** A place where an enemy probably is. */
export interface Lead extends Point {
  tick: number;
  /** Seen, and not only heard. */
  exact: boolean;
}

/** Why a bot is on its route. */
export type Errand =
  "none" | "roam" | "chase" | "fight" | "hide" | "fetch" | "advance" | "guard" | "bomb" | "flee" | "moveOn";

/** A bot divides any map like this. */
export const SECTORS = { across: 5, down: 4 };

/** All that a bot remembers. Plain data, so that it is saved with the room. */
export interface Mind {
  skill: Skill;
  /** No grenade before this. It outlasts a life, or a deathmatch would be full of them. */
  throwTick: number;
  /** For each sector, row by row, when one of its team was last there. */
  visitTicks: number[];
  /** The avatar's life that the rest is about, or -1. */
  life: number;

  target: Target | null;
  lead: Lead | null;
  /** It does not look for cover again before this. */
  braveTick: number;

  errand: Errand;
  /** The corners that are still ahead. */
  route: Point[];
  /** When the errand is given up or thought over. */
  untilTick: number;
  /** Where it has been lingering, and since when. */
  spot: Point & { tick: number };
  /** Seeds its choice of lanes. */
  taste: number;
  /** In a deathmatch: it goes its own way in this life, and follows only enemies that it has seen. */
  flanks: boolean;

  /** The site that it attacks or defends, whether its team has been told of it, and where it saw the planted bomb. */
  site: "A" | "B";
  called: boolean;
  bomb: Point | null;

  /** What the hands are to do until the next thought. */
  walk: boolean;
  use: boolean;
  grenade: (Point & { kind: GrenadeName }) | null;
  /** Where to look when there is no target; with none, it looks ahead. */
  watch: number | null;

  /** What the hands are doing. The stick is left alone for as long as it points well enough. */
  aim: number;
  heading: number;
  /** The aim's error now, and the error that it is settling towards. */
  error: number;
  drift: number;
}

export function newMind(skill: Skill): Mind {
  return {
    skill,
    throwTick: 0,
    visitTicks: Array<number>(SECTORS.across * SECTORS.down).fill(0),
    life: -1,
    target: null,
    lead: null,
    braveTick: 0,
    errand: "none",
    route: [],
    untilTick: 0,
    spot: { x: 0, y: 0, tick: 0 },
    taste: 0,
    flanks: false,
    site: "A",
    called: false,
    bomb: null,
    walk: false,
    use: false,
    grenade: null,
    watch: null,
    aim: 0,
    heading: 0,
    error: 0,
    drift: 0,
  };
}
