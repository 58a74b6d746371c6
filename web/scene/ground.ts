import { Container, Sprite } from "pixi.js";
import { clamp } from "../../protocol/math/scalar";
import { siteCentres, type World } from "../../game/shared/map";
import { newPen, type Pen } from "./art/pen";
import { paintTiles } from "./art/tiles";
import type { Camera } from "./camera";
import { textureOf, textures } from "./textures";

const CHUNK_METRES = 8;
/** Enough for the widest screens. Beyond this, the chunk that was needed longest ago is painted over. */
const MAX_CHUNKS = 72;
const MAX_SPAN_METRES = 96;

interface Chunk {
  readonly pen: Pen;
  readonly sprite: Sprite;
}

/** The floors and walls, painted in square chunks as the camera comes to them. */
export class Ground {
  readonly root = new Container();
  readonly #tiles = this.root.addChild(new Container());
  readonly #letters = this.root.addChild(new Container());
  readonly #chunks = new Map<number, Chunk>();
  #world: World | undefined;
  #pixelsPerMetre = 0;

  update(world: World, camera: Camera, resolution: number): void {
    const pixelsPerMetre = clamp(Math.ceil((camera.pixelsPerMetre * resolution) / 8) * 8, 16, 64);
    if (world !== this.#world || pixelsPerMetre > this.#pixelsPerMetre) this.#reset(world, pixelsPerMetre);
    for (const { sprite } of this.#chunks.values()) sprite.renderable = false;
    const span = (centre: number, metres: number): number[] =>
      [-1, 1].map((side) => Math.floor((centre + (side * Math.min(metres, MAX_SPAN_METRES)) / 2) / CHUNK_METRES));
    const [left, right] = span(camera.x, camera.widthMetres);
    const [top, bottom] = span(camera.y, camera.heightMetres);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) this.#chunk(world, column, row).sprite.renderable = true;
    }
  }

  #reset(world: World, pixelsPerMetre: number): void {
    for (const { sprite } of this.#chunks.values()) sprite.destroy({ texture: true, textureSource: true });
    this.#chunks.clear();
    for (const letter of this.#letters.removeChildren()) letter.destroy();
    for (const { name, x, y } of siteCentres(world))
      this.#letters.addChild(new Sprite({ texture: textures.character(name), x, y, scale: 1.4, alpha: 0.3 }));
    this.#world = world;
    this.#pixelsPerMetre = pixelsPerMetre;
  }

  #chunk(world: World, column: number, row: number): Chunk {
    const key = row * 256 + column;
    const chunk = this.#chunks.get(key) ?? this.#paint(this.#blank(), world, column * CHUNK_METRES, row * CHUNK_METRES);
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);
    return chunk;
  }

  #blank(): Chunk {
    if (this.#chunks.size >= MAX_CHUNKS) {
      const [[key, oldest]] = this.#chunks;
      this.#chunks.delete(key);
      return oldest;
    }
    const pen = newPen(CHUNK_METRES * this.#pixelsPerMetre, CHUNK_METRES * this.#pixelsPerMetre);
    return {
      pen,
      sprite: this.#tiles.addChild(
        new Sprite({ texture: textureOf(pen, this.#pixelsPerMetre, false), anchor: { x: 0, y: 0 } }),
      ),
    };
  }

  #paint(chunk: Chunk, world: World, left: number, top: number): Chunk {
    const { pen, sprite } = chunk;
    const scale = this.#pixelsPerMetre;
    pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    paintTiles(pen, world, left, top, CHUNK_METRES);

    sprite.position.set(left, top);
    sprite.texture.source.update();
    return chunk;
  }
}
