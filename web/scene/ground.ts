import { Container, Sprite } from "pixi.js";
import { clamp } from "../../protocol/math/scalar";
import type { World } from "../../game/shared/map";
import { newPen, type Pen } from "./art/pen";
import { paintTiles } from "./art/tiles";
import type { Camera } from "./camera";
import { textureOf } from "./textures";

const CHUNK_METRES = 8;
/** Enough for the widest screens. Beyond this, the chunk that was needed longest ago is painted over. */
const MAX_CHUNKS = 72;
const MAX_SPAN_METRES = 96;

interface Chunk {
  readonly pen: Pen;
  readonly sprite: Sprite;
}

function chunkAt(metres: number): number {
  return Math.floor(metres / CHUNK_METRES);
}

/** The floors and walls, painted in square chunks as the camera comes to them. */
export class Ground {
  readonly root = new Container({ isRenderGroup: true });
  readonly #chunks = new Map<number, Chunk>();
  #world: World | undefined;
  #pixelsPerMetre = 0;
  /** Names the chunks that are on screen. */
  #span = "";

  update(world: World, camera: Camera, resolution: number): void {
    const pixelsPerMetre = clamp(Math.ceil((camera.pixelsPerMetre * resolution) / 8) * 8, 16, 64);
    if (world !== this.#world || pixelsPerMetre > this.#pixelsPerMetre) this.#reset(world, pixelsPerMetre);
    const across = Math.min(camera.widthMetres, MAX_SPAN_METRES) / 2;
    const down = Math.min(camera.heightMetres, MAX_SPAN_METRES) / 2;
    const [left, right] = [chunkAt(camera.x - across), chunkAt(camera.x + across)];
    const [top, bottom] = [chunkAt(camera.y - down), chunkAt(camera.y + down)];
    const span = `${left} ${right} ${top} ${bottom}`;
    if (span === this.#span) return;
    this.#span = span;
    for (const { sprite } of this.#chunks.values()) sprite.renderable = false;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) this.#chunk(world, column, row).sprite.renderable = true;
    }
  }

  #reset(world: World, pixelsPerMetre: number): void {
    for (const { sprite } of this.#chunks.values()) sprite.destroy({ texture: true, textureSource: true });
    this.#chunks.clear();
    this.#span = "";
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
      sprite: this.root.addChild(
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
