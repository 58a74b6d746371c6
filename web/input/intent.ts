import type { Point } from "../../protocol/math/point";
import type { Player, ShooterInput } from "../../game/shared/schema";
import { WEAPONS, type Slot } from "../../game/shared/weapons";
import { weaponIn } from "../../game/shared/handling";

/** What one device asks for. Of several, the last to ask for a thing has its way. */
export interface Intent extends Partial<ShooterInput> {
  /** Whether to show the cone of fire or the path of a throw. */
  aiming?: boolean;
}

export interface Situation {
  readonly self: Player | undefined;
  /** Those in true sight, and no others. */
  readonly enemies: readonly Point[];
  readonly pixelsPerMetre: number;
  readonly nowMs: number;
}

export const SLOTS: readonly Slot[] = ["primary", "secondary", "knife", "frag", "smoke", "flash"];

/** The next slot that holds something, forwards (1) or backwards (-1). */
export function nextSlot(self: Player, step: 1 | -1): Slot {
  const filled = SLOTS.filter((slot) => weaponIn(self, slot));
  return filled[(filled.indexOf(WEAPONS[self.weapon].slot) + step + filled.length) % filled.length];
}
