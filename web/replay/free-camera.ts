import type { Point } from "../../protocol/math/point";
import { clamp } from "../../protocol/math/scalar";
import type { World } from "../../game/shared/map";
import type { Camera, Framing } from "../scene/camera";

/** The screen's shorter side shows at least this much. */
const NEAREST_METRES = 8;
/** What the controls cover of the top and the bottom of the screen, and the space left at its sides. */
const MARGIN_PX = { top: 40, bottom: 76, side: 6 };

/** A camera that the viewer moves. Until they do, it shows the whole map, whatever the window's shape. */
export class FreeCamera {
  #moved: Framing | undefined;
  #world: World | undefined;

  constructor(private readonly camera: Camera) {}

  /** Call it on each frame. */
  framing(world: World): Framing {
    this.#world = world;
    const whole = this.#whole(world);
    if (!this.#moved) return whole;
    const { x, y, pixelsPerMetre } = this.#moved;
    const { width, height } = world.grid;
    return (this.#moved = {
      x: clamp(x, 0, width),
      y: clamp(y, 0, height),
      pixelsPerMetre: this.#limit(pixelsPerMetre),
    });
  }

  showAll(): void {
    this.#moved = undefined;
  }

  /** Starts from what is on screen. */
  takeOver(): void {
    const { x, y, pixelsPerMetre } = this.camera;
    this.#moved = { x, y, pixelsPerMetre };
  }

  /** The place that is under a point of the screen. */
  placeAt(pixel: Point, { x, y, pixelsPerMetre }: Framing = this.camera): Point {
    const { widthPx, heightPx } = this.camera;
    return { x: x + (pixel.x - widthPx / 2) / pixelsPerMetre, y: y + (pixel.y - heightPx / 2) / pixelsPerMetre };
  }

  /** Scales the picture, and brings the place that was under `from` under `to`. */
  move(from: Point, to: Point, scale: number): void {
    const before = this.#moved ?? this.camera;
    const place = this.placeAt(from, before);
    const pixelsPerMetre = this.#limit(before.pixelsPerMetre * scale);
    const offset = this.placeAt(to, { x: 0, y: 0, pixelsPerMetre });
    this.#moved = { x: place.x - offset.x, y: place.y - offset.y, pixelsPerMetre };
  }

  #limit(pixelsPerMetre: number): number {
    const nearest = Math.min(this.camera.widthPx, this.camera.heightPx) / NEAREST_METRES;
    const whole = this.#world ? this.#whole(this.#world).pixelsPerMetre : nearest;
    return clamp(pixelsPerMetre, Math.min(whole, this.camera.playPixelsPerMetre), nearest);
  }

  #whole({ grid }: World): Framing {
    const { widthPx, heightPx } = this.camera;
    const { top, bottom, side } = MARGIN_PX;
    const fitted = Math.min((widthPx - 2 * side) / grid.width, (heightPx - top - bottom) / grid.height);
    const pixelsPerMetre = clamp(fitted, 1, Math.max(1, Math.min(widthPx, heightPx) / NEAREST_METRES));
    return { x: grid.width / 2, y: grid.height / 2 + (bottom - top) / 2 / pixelsPerMetre, pixelsPerMetre };
  }
}
