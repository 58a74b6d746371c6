import { clamp } from "../../protocol/math/scalar";
import { isGrenade, WEAPONS } from "../../game/shared/weapons";
import { Sticks, type Stick } from "../kit/sticks";
import { assistAim } from "./assist";
import type { Intent, Situation } from "./intent";

const DEAD_TILT = 0.15;
/** Beyond this the move stick runs; short of it, it walks, which is silent. */
const RUN_TILT = 0.6;
const FIRE_TILT = 0.9;
/** A stick that is let go within this of its centre fires nothing. */
const CANCEL_TILT = 0.25;
/** A shot on release keeps the trigger and the aim this long, so that it waits out the end of a cooldown. */
const RELEASE_MS = 150;
/** How long after aiming the avatar turns to face the way that it moves. */
const FACE_MS = 600;

/** The two sticks. */
export class Touch {
  readonly sticks: Sticks;
  leftHanded = false;
  #situation: Situation | undefined;
  #aimedAtMs = -Infinity;
  #released: { intent: Intent; untilMs?: number } | undefined;
  #firesOnRelease = false;

  constructor(surface: HTMLElement) {
    this.sticks = new Sticks(surface);
    for (const stick of [this.sticks.left, this.sticks.right]) stick.onLift = () => this.#onLift(stick);
  }

  get #aimStick(): Stick {
    return this.leftHanded ? this.sticks.left : this.sticks.right;
  }

  release(): void {
    this.sticks.release();
    this.#released = undefined;
  }

  read(situation: Situation): Intent {
    const { self, nowMs } = situation;
    const move = this.leftHanded ? this.sticks.right : this.sticks.left;
    const intent: Intent = {};
    if (move.tilt > DEAD_TILT) {
      Object.assign(intent, { moveX: move.x / move.tilt, moveY: move.y / move.tilt, walk: move.tilt < RUN_TILT });
      if (nowMs - this.#aimedAtMs > FACE_MS) intent.aim = Math.atan2(move.y, move.x);
    }
    this.#situation = situation;
    this.#firesOnRelease = self !== undefined && !WEAPONS[self.weapon].automatic;
    if (this.#released) this.#released.untilMs ??= nowMs + RELEASE_MS;
    if (nowMs > (this.#released?.untilMs ?? 0)) this.#released = undefined;

    const stick = this.#aimStick;
    const aimed = this.#released?.intent ?? (stick.tilt > DEAD_TILT ? this.#aim(stick) : undefined);
    if (!aimed) return intent;
    this.#aimedAtMs = nowMs;
    return { ...intent, ...aimed };
  }

  #aim({ x, y, tilt }: Stick): Intent {
    const { self, enemies = [] } = this.#situation ?? {};
    const aim = Math.atan2(y, x);
    return {
      aim: self && !isGrenade(self.weapon) ? assistAim(self, aim, enemies) : aim,
      reach: clamp((tilt - CANCEL_TILT) / (1 - CANCEL_TILT), 0, 1),
      fire: !this.#firesOnRelease && tilt >= FIRE_TILT,
      scope: true,
      aiming: !this.#firesOnRelease || tilt > CANCEL_TILT,
    };
  }

  #onLift(stick: Stick): void {
    if (stick !== this.#aimStick || !this.#firesOnRelease || stick.tilt <= CANCEL_TILT) return;
    this.#released = { intent: { ...this.#aim(stick), fire: true, aiming: false } };
  }
}
