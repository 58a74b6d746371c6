const NEAR_METRES = 7;
const MIDDLE_METRES = 15;

/** All that a player learns of how far away an unseen sound was. */
export function distanceBand(metres: number): "near" | "middle" | "far" {
  return metres < NEAR_METRES ? "near" : metres < MIDDLE_METRES ? "middle" : "far";
}

/** How far away a listener takes a sound of each band to be. */
export const BAND_METRES = { near: 5, middle: 11, far: 20 };
