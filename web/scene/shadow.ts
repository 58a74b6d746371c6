import { Sprite } from "pixi.js";
import { rayToCircle, type Point } from "../../protocol/math/point";
import { TAU } from "../../protocol/math/trig";
import type { World } from "../../game/shared/map";
import { MAX_SIGHT_METRES, SIGHT_METRES, sightCentre, SMOKE_RADIUS, type Eye } from "../../game/shared/vision";
import { newPen, type Pen } from "./art/pen";
import type { Camera } from "./camera";
import { textureOf } from "./textures";

/** Few pixels, stretched smoothly, are what makes the edge soft. */
const PIXELS_PER_METRE = 7;
const SHADE = "#0c1430b0";
const EVEN_RAYS = 64;
const GRAZE = 0.002;
/** Light reaches this far into what stops it, so that the face of a wall shows. */
const BITE_METRES = 0.55;

/** The dark over everything that is out of sight. */
export class Shadow {
  readonly root = new Sprite();
  #pen: Pen | undefined;

  update(world: World, eye: Eye | undefined, smokes: readonly Point[], camera: Camera): void {
    const pen = this.#penFor(camera);
    // Whole pixels of the world, or the soft edges would crawl as the camera moves.
    const left = Math.floor((camera.x - camera.widthMetres / 2) * PIXELS_PER_METRE);
    const top = Math.floor((camera.y - camera.heightMetres / 2) * PIXELS_PER_METRE);
    this.root.position.set(left / PIXELS_PER_METRE, top / PIXELS_PER_METRE);
    pen.resetTransform();
    pen.globalCompositeOperation = "copy";
    pen.fillStyle = SHADE;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);

    pen.setTransform(PIXELS_PER_METRE, 0, 0, PIXELS_PER_METRE, -left, -top);
    if (eye) this.#light(pen, world, eye, smokes);
    this.root.texture.source.update();
  }

  #light(pen: Pen, world: World, eye: Eye, smokes: readonly Point[]): void {
    pen.globalCompositeOperation = "destination-out";
    const centre = sightCentre(eye);
    const light = pen.createRadialGradient(
      centre.x,
      centre.y,
      SIGHT_METRES - 2,
      centre.x,
      centre.y,
      SIGHT_METRES + 0.4,
    );
    light.addColorStop(0, "#000");
    light.addColorStop(0.7, "#000a");
    light.addColorStop(1, "#0000");
    pen.fillStyle = pen.strokeStyle = light;
    pen.beginPath();
    for (const angle of raysFrom(world, eye, smokes)) {
      const dx = Math.cos(angle);
      const dy = Math.sin(angle);
      let metres = world.grid.cast(eye.x, eye.y, dx, dy, MAX_SIGHT_METRES + 1);
      for (const smoke of smokes)
        metres = Math.min(metres, Math.max(1.5, rayToCircle(eye, dx, dy, smoke, SMOKE_RADIUS) + 1));
      pen.lineTo(eye.x + dx * metres, eye.y + dy * metres);
    }
    pen.closePath();
    pen.fill();
    pen.lineJoin = "bevel";
    pen.globalAlpha = 0.3;
    for (const share of [0.7, 1.4, 2.1]) {
      pen.lineWidth = share * BITE_METRES;
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  #penFor({ widthMetres, heightMetres }: Camera): Pen {
    const width = Math.ceil(widthMetres * PIXELS_PER_METRE) + 2;
    const height = Math.ceil(heightMetres * PIXELS_PER_METRE) + 2;
    if (this.#pen?.canvas.width === width && this.#pen.canvas.height === height) return this.#pen;
    const old = this.#pen && this.root.texture;
    this.#pen = newPen(width, height);
    this.root.texture = textureOf(this.#pen, 1, false);
    this.root.scale.set(1 / PIXELS_PER_METRE);
    old?.destroy(true);
    return this.#pen;
  }
}

/** The outline of what is seen turns only at corners, so a ray goes to either side of each. */
function raysFrom(world: World, { x, y }: Point, smokes: readonly Point[]): Float64Array {
  const angles = Array.from({ length: EVEN_RAYS }, (_, index) => (index / EVEN_RAYS - 0.5) * TAU);
  const graze = (angle: number): number =>
    angles.push(
      Math.atan2(Math.sin(angle - GRAZE), Math.cos(angle - GRAZE)),
      Math.atan2(Math.sin(angle + GRAZE), Math.cos(angle + GRAZE)),
    );
  for (const corner of world.grid.cornersNear(
    x - MAX_SIGHT_METRES,
    y - MAX_SIGHT_METRES,
    x + MAX_SIGHT_METRES,
    y + MAX_SIGHT_METRES,
  )) {
    if (world.grid.isClear(x, y, corner.x + corner.outX * 0.01, corner.y + corner.outY * 0.01))
      graze(Math.atan2(corner.y - y, corner.x - x));
  }
  for (const smoke of smokes) {
    const half = Math.asin(Math.min(1, SMOKE_RADIUS / Math.hypot(smoke.x - x, smoke.y - y)));
    for (const side of [-half, half]) graze(Math.atan2(smoke.y - y, smoke.x - x) + side);
  }
  return Float64Array.from(angles).sort();
}
