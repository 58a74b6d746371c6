import { Container, Sprite, type Texture } from "pixi.js";
import type { Point } from "../../protocol/math/point";
import { lerp } from "../../protocol/math/scalar";

export interface Particle {
  readonly texture: Texture;
  readonly at: Point;
  readonly lifeMs: number;
  readonly size: number;
  /** The size that it ends at, and its size across, if they differ. */
  readonly endSize?: number;
  readonly thickness?: number;
  readonly colour?: string | number;
  readonly alpha?: number;
  readonly angle?: number;
  /** How far it drifts in all, and which way if not along its angle. It slows as it goes. */
  readonly metres?: number;
  readonly heading?: number;
}

/** Sprites that fade and are used again. When all are in use, a new one takes the place of the oldest. */
export class Particles {
  readonly root = new Container();
  readonly #slots: { sprite: Sprite; particle: Particle; x: number; y: number; ageMs: number }[] = [];
  #next = 0;

  constructor(private readonly capacity: number) {}

  add(particle: Particle): void {
    const sprite = this.#slots[this.#next]?.sprite ?? this.root.addChild(new Sprite({ anchor: 0.5 }));
    Object.assign(sprite, {
      texture: particle.texture,
      tint: particle.colour ?? 0xffffff,
      rotation: particle.angle ?? 0,
      visible: true,
    });
    this.#slots[this.#next] = { sprite, particle, x: particle.at.x, y: particle.at.y, ageMs: 0 };
    this.#next = (this.#next + 1) % this.capacity;
  }

  update(elapsedMs: number): void {
    for (const slot of this.#slots) {
      const { sprite, particle } = slot;
      if (!sprite.visible) continue;
      const age = slot.ageMs / particle.lifeMs;
      slot.ageMs += elapsedMs;
      sprite.visible = age < 1;
      const eased = age * (2 - age);
      const heading = particle.heading ?? particle.angle ?? 0;
      const metres = (particle.metres ?? 0) * eased;
      const size = lerp(particle.size, particle.endSize ?? particle.size, eased);
      sprite.position.set(slot.x + Math.cos(heading) * metres, slot.y + Math.sin(heading) * metres);
      sprite.scale.set(size, particle.thickness ?? size);
      sprite.alpha = (particle.alpha ?? 1) * (1 - age * age);
    }
  }
}
