import type { Point } from "../../protocol/math/point";
import { lerp } from "../../protocol/math/scalar";
import type { Picture } from "./atlas";
import { WHITE, type Stamps } from "./stamps";

export interface Particle {
  readonly picture: Picture;
  readonly at: Point;
  readonly lifeMs: number;
  readonly size: number;
  /** The size that it ends at, and its size across, if they differ. */
  readonly endSize?: number;
  readonly thickness?: number;
  readonly colour?: number;
  readonly alpha?: number;
  readonly angle?: number;
  /** How far it drifts in all, and which way if not along its angle. It slows as it goes. */
  readonly metres?: number;
  readonly heading?: number;
}

/** Every field is set, so that all have one shape and the loop over them is quick. */
interface Mote extends Point, Required<Omit<Particle, "at" | "metres" | "heading">> {
  readonly driftX: number;
  readonly driftY: number;
  ageMs: number;
}

/** Pictures that drift and fade. When there are too many, a new one takes the place of the oldest. */
export class Particles {
  readonly #motes: Mote[] = [];

  constructor(private readonly capacity: number) {}

  add(particle: Particle): void {
    const { picture, at, lifeMs, size, endSize = size, thickness = 0, colour = WHITE, alpha = 1 } = particle;
    const { angle = 0, heading = angle, metres = 0 } = particle;
    const [driftX, driftY] = [Math.cos(heading) * metres, Math.sin(heading) * metres];
    const { x, y } = at;
    if (this.#motes.length === this.capacity) this.#motes.shift();
    this.#motes.push({
      picture,
      x,
      y,
      driftX,
      driftY,
      angle,
      size,
      endSize,
      thickness,
      colour,
      alpha,
      lifeMs,
      ageMs: 0,
    });
  }

  clear(): void {
    this.#motes.length = 0;
  }

  draw(stamps: Stamps, origin: Point, elapsedMs: number): void {
    const motes = this.#motes;
    let kept = 0;
    for (const mote of motes) {
      const age = mote.ageMs / mote.lifeMs;
      if (age >= 1) continue;
      motes[kept++] = mote;
      mote.ageMs += elapsedMs;
      const eased = age * (2 - age);
      const size = lerp(mote.size, mote.endSize, eased);
      const x = origin.x + mote.x + mote.driftX * eased;
      const y = origin.y + mote.y + mote.driftY * eased;
      stamps.put(
        mote.picture,
        x,
        y,
        mote.angle,
        size,
        mote.thickness || size,
        mote.colour,
        mote.alpha * (1 - age * age),
      );
    }
    motes.length = kept;
  }
}
