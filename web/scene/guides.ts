import { Container, Sprite } from "pixi.js";
import type { Point } from "../../protocol/math/point";
import type { Entity } from "../../protocol/wire/schema";
import { stepGrenade, throwOf } from "../../game/shared/grenade";
import { coneOf } from "../../game/shared/handling";
import type { World } from "../../game/shared/map";
import type { Player, Shooter } from "../../game/shared/schema";
import { MAX_SIGHT_METRES } from "../../game/shared/vision";
import { isGrenade, WEAPONS, type GrenadeName } from "../../game/shared/weapons";
import type { ShapeName } from "./art/shapes";
import { textures } from "./textures";

const TICKS_PER_DOT = 4;
const CLEARANCE_METRES = 1;

/** Aids that are drawn afresh on each frame: the cone of fire, the path of a throw, and the lab's ghosts. */
export class Guides {
  readonly root = new Container<Sprite>();
  #used = 0;

  /** `reach` is how far a grenade would be thrown; `undefined` while the player is not aiming. */
  update(world: World, self: Player | undefined, reach: number | undefined, ghosts: readonly Point[]): void {
    this.#used = 0;
    if (self?.alive && reach !== undefined) {
      if (isGrenade(self.weapon)) this.#throw(world, self, self.weapon, reach);
      else this.#cone(world, self);
    }
    for (const { x, y } of ghosts) this.#put("ring", x, y, 0.6, 0.6, 0, 0.95).tint = 0x8dffc6;
    this.root.children.forEach((sprite, index) => (sprite.visible = index < this.#used));
  }

  #cone({ grid }: World, self: Player): void {
    const cone = coneOf(self);
    for (const angle of [self.rotation - cone, self.rotation + cone]) {
      const dx = Math.cos(angle);
      const dy = Math.sin(angle);
      const half =
        Math.max(
          0,
          grid.cast(self.x, self.y, dx, dy, Math.min(MAX_SIGHT_METRES, WEAPONS[self.weapon].rangeMetres)) -
            CLEARANCE_METRES,
        ) / 2;
      const middle = CLEARANCE_METRES + half;
      this.#put(
        "streak",
        self.x + dx * middle,
        self.y + dy * middle,
        half,
        0.07,
        angle + Math.PI,
        self.reloading ? 0.12 : 0.55,
      );
    }
  }

  #throw(world: World, self: Player, kind: GrenadeName, reach: number): void {
    const grenade = throwOf(self, kind, self.rotation, reach) as Entity<Shooter, "grenade">;
    while (grenade.fuseTicks > 0 && (grenade.vx !== 0 || grenade.vy !== 0)) {
      stepGrenade(grenade, world);
      if (grenade.fuseTicks % TICKS_PER_DOT === 0) this.#put("dot", grenade.x, grenade.y, 0.08, 0.08, 0, 0.8);
    }
    const radius = kind === "flash" ? 0.7 : WEAPONS[kind].rangeMetres;
    this.#put("dot", grenade.x, grenade.y, radius, radius, 0, 0.14);
    this.#put("ring", grenade.x, grenade.y, 0.45, 0.45, 0, 0.9);
  }

  #put(name: ShapeName, x: number, y: number, length: number, width: number, rotation: number, alpha: number): Sprite {
    const sprite = this.root.children.at(this.#used++) ?? this.root.addChild(new Sprite({ anchor: 0.5 }));
    Object.assign(sprite, { texture: textures.shape(name), x, y, rotation, alpha, tint: 0xffffff });
    sprite.scale.set(length, width);
    return sprite;
  }
}
