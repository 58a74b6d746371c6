import type { Point } from "../../protocol/math/point";
import { SIGHT_METRES } from "../../game/shared/vision";

const SHAKE_HALF_LIFE_MS = 50;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersCalm(): boolean {
  return calm.matches;
}

/** The middle of the picture, and its scale. */
export interface Framing extends Point {
  readonly pixelsPerMetre: number;
}

/** What part of the world the window shows: in play, the whole circle of sight, whatever the window's shape. */
export class Camera implements Point {
  x = 0;
  y = 0;
  widthPx = 1;
  heightPx = 1;
  #shakeMetres = 0;
  #pixelsPerMetre: number | undefined;

  get pixelsPerMetre(): number {
    return this.#pixelsPerMetre ?? this.playPixelsPerMetre;
  }

  get playPixelsPerMetre(): number {
    return Math.min(this.widthPx, this.heightPx) / (2 * SIGHT_METRES);
  }

  get widthMetres(): number {
    return this.widthPx / this.pixelsPerMetre;
  }

  get heightMetres(): number {
    return this.heightPx / this.pixelsPerMetre;
  }

  /** Whether something that reaches `metres` from a place may be on screen. */
  covers({ x, y }: Point, metres: number): boolean {
    return (
      Math.abs(x - this.x) < this.widthMetres / 2 + metres && Math.abs(y - this.y) < this.heightMetres / 2 + metres
    );
  }

  shake(metres: number): void {
    if (!prefersCalm()) this.#shakeMetres = Math.max(this.#shakeMetres, metres);
  }

  follow({ x, y, pixelsPerMetre }: Point & Partial<Framing>, elapsedMs: number): void {
    this.#pixelsPerMetre = pixelsPerMetre;
    this.#shakeMetres *= 0.5 ** (elapsedMs / SHAKE_HALF_LIFE_MS);
    this.x = x + (2 * Math.random() - 1) * this.#shakeMetres;
    this.y = y + (2 * Math.random() - 1) * this.#shakeMetres;
  }
}
