import { clamp } from "../../protocol/math/scalar";
import { QUALITIES, type QualitySetting } from "../scene/quality";

export const SETTINGS_VERSION = 1;
export const STICK_RADIUS_PX = { min: 40, max: 90 };

/** What a browser remembers, as JSON beside a `version`. A setting that was never changed is left out. */
export interface Settings {
  name: string;
  /** From 0 to 1. */
  volume: number;
  stickRadiusPx: number;
  leftHanded: boolean;
  quality: QualitySetting;
}

/** Takes each setting that makes sense, and the default for any other. */
export function readSettings(stored: unknown): Settings {
  const { name, volume, stickRadiusPx, leftHanded, quality } = (stored ?? {}) as Record<string, unknown>;
  return {
    name: typeof name === "string" ? name : "",
    volume: typeof volume === "number" ? clamp(volume, 0, 1) : 0.8,
    stickRadiusPx:
      typeof stickRadiusPx === "number" ? clamp(stickRadiusPx, STICK_RADIUS_PX.min, STICK_RADIUS_PX.max) : 56,
    leftHanded: leftHanded === true,
    quality: QUALITIES.find((known) => known === quality) ?? "auto",
  };
}
