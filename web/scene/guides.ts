// Aids to aiming: the cone of fire, and the path of a throw.
import type { Entity } from "../../protocol/wire/schema";
import { stepGrenade, throwOf } from "../../game/shared/grenade";
import { coneOf } from "../../game/shared/handling";
import type { World } from "../../game/shared/map";
import type { Player, Shooter } from "../../game/shared/schema";
import { MAX_SIGHT_METRES } from "../../game/shared/vision";
import { isGrenade, WEAPONS, type GrenadeName } from "../../game/shared/weapons";
import { pictures } from "./atlas";
import { WHITE, type Stamps } from "./stamps";

const { dot, ring, streak } = pictures.shapes;
const TICKS_PER_DOT = 4;
const CLEARANCE_METRES = 1;

/** `reach` is how far a grenade would be thrown. */
export function drawGuides(stamps: Stamps, world: World, self: Player, reach: number): void {
  if (isGrenade(self.weapon)) drawThrow(stamps, world, self, self.weapon, reach);
  else drawCone(stamps, world, self);
}

function drawCone(stamps: Stamps, { grid }: World, self: Player): void {
  const cone = coneOf(self);
  const rangeMetres = Math.min(MAX_SIGHT_METRES, WEAPONS[self.weapon].rangeMetres);
  const alpha = self.reloading ? 0.12 : 0.55;
  for (const angle of [self.rotation - cone, self.rotation + cone]) {
    const dx = Math.cos(angle);
    const dy = Math.sin(angle);
    const half = Math.max(0, grid.cast(self.x, self.y, dx, dy, rangeMetres) - CLEARANCE_METRES) / 2;
    const middle = CLEARANCE_METRES + half;
    stamps.put(streak, self.x + dx * middle, self.y + dy * middle, angle + Math.PI, half, 0.07, WHITE, alpha);
  }
}

function drawThrow(stamps: Stamps, world: World, self: Player, kind: GrenadeName, reach: number): void {
  const grenade = throwOf(self, kind, self.rotation, reach) as Entity<Shooter, "grenade">;
  while (grenade.fuseTicks > 0 && (grenade.vx !== 0 || grenade.vy !== 0)) {
    stepGrenade(grenade, world);
    if (grenade.fuseTicks % TICKS_PER_DOT === 0) stamps.put(dot, grenade.x, grenade.y, 0, 0.08, 0.08, WHITE, 0.8);
  }
  const radius = kind === "flash" ? 0.7 : WEAPONS[kind].rangeMetres;
  stamps.put(dot, grenade.x, grenade.y, 0, radius, radius, WHITE, 0.14);
  stamps.put(ring, grenade.x, grenade.y, 0, 0.45, 0.45, WHITE, 0.9);
}
