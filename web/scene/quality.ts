import { Recent } from "../../protocol/math/recent";

export const QUALITIES = ["auto", "high", "low"] as const;
export type QualitySetting = (typeof QUALITIES)[number];

/** The most device pixels to a CSS pixel at each level, best first. */
const RESOLUTIONS = [2, 1.5, 1, 0.75, 0.5];
const LOW = 2;
/** Slower than about 42 frames a second. */
const LATE_MS = 24;
const SAMPLES = 30;
/** A step that saves less than this was no cure, as on a phone that holds itself to 30 frames to save power. */
const CURE_SHARE = 0.92;

/** Chooses how finely to draw. On "auto", it steps down for as long as frames are late and stepping down helps. */
export class Quality {
  setting: QualitySetting = "auto";
  #level: number;
  readonly #frames = new Recent(SAMPLES);
  #beforeStepMs = Infinity;
  #settled = false;

  constructor(private readonly devicePixelRatio: number) {
    this.#level = RESOLUTIONS.findLastIndex(
      (resolution, level) => level === 0 || (level <= LOW && resolution >= devicePixelRatio),
    );
  }

  get resolution(): number {
    const level =
      this.setting === "auto" ? this.#level : this.setting === "high" ? 0 : LOW + +(this.devicePixelRatio <= 1);
    return Math.min(Math.max(1, this.devicePixelRatio), RESOLUTIONS[level]);
  }

  observe(frameMs: number): void {
    if (this.setting !== "auto") return;
    this.#frames.add(frameMs);
    if (this.#frames.count < SAMPLES) return;
    const typicalMs = this.#frames.quantile(0.6);
    this.#frames.clear();
    if (typicalMs < LATE_MS) {
      this.#beforeStepMs = Infinity;
      this.#settled = false;
    } else if (typicalMs > this.#beforeStepMs * CURE_SHARE && this.#level >= LOW) this.#settled = true;
    if (typicalMs < LATE_MS || this.#settled || this.#level === RESOLUTIONS.length - 1) return;
    this.#beforeStepMs = typicalMs;
    this.#level++;
  }
}
