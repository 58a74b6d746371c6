import { Container, Sprite } from "pixi.js";
import type { World } from "../../game/shared/map";
import { newPen, type Pen } from "./art/pen";
import { paintTiles } from "./art/tiles";
import type { Camera } from "./camera";
import { textureOf } from "./textures";

/** In play. A camera that is further out gets larger chunks, with fewer pixels to a metre. */
const CHUNK_METRES = 8;
const MAX_CHUNK_PX = 512;
/** Chunks have no mipmaps, and shimmer once they are shrunk by this much. */
const MAX_SHRINKING = 3;
/** Enough for the widest screens. Beyond this, the chunk that was needed longest ago is painted over. */
const MAX_CHUNKS = 72;
/** The largest map, whole, on a long screen. */
const MAX_SPAN_METRES = 320;

interface Chunk {
  readonly pen: Pen;
  readonly sprite: Sprite;
}

function chunkMetresFor(widthMetres: number, heightMetres: number): number {
  let metres = CHUNK_METRES;
  while ((Math.ceil(widthMetres / metres) + 1) * (Math.ceil(heightMetres / metres) + 1) > MAX_CHUNKS) metres *= 2;
  return metres;
}

/** The floors and walls, painted in square chunks as the camera comes to them. */
export class Ground {
  readonly root = new Container({ isRenderGroup: true });
  readonly #chunks = new Map<number, Chunk>();
  #world: World | undefined;
  #pixelsPerMetre = 0;
  #chunkMetres = CHUNK_METRES;
  /** Names the chunks that are on screen. */
  #span = "";

  update(world: World, camera: Camera, resolution: number): void {
    const across = Math.min(camera.widthMetres, MAX_SPAN_METRES) / 2;
    const down = Math.min(camera.heightMetres, MAX_SPAN_METRES) / 2;
    const chunkMetres = chunkMetresFor(2 * across, 2 * down);
    const wanted = camera.pixelsPerMetre * resolution;
    // While a camera zooms, the steps double, so that a pinch paints all again only once or twice.
    const stepped = camera.pixelsPerMetre === camera.playPixelsPerMetre ? wanted : 2 ** Math.ceil(Math.log2(wanted));
    const pixelsPerMetre = Math.min(Math.max(16, Math.ceil(stepped / 8) * 8), MAX_CHUNK_PX / chunkMetres);
    const fits = pixelsPerMetre <= this.#pixelsPerMetre && pixelsPerMetre * MAX_SHRINKING > this.#pixelsPerMetre;
    if (world !== this.#world || chunkMetres !== this.#chunkMetres || !fits)
      this.#reset(world, pixelsPerMetre, chunkMetres);
    const chunkAt = (metres: number): number => Math.floor(metres / chunkMetres);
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

  #reset(world: World, pixelsPerMetre: number, chunkMetres: number): void {
    for (const { sprite } of this.#chunks.values()) sprite.destroy({ texture: true, textureSource: true });
    this.#chunks.clear();
    this.#span = "";
    this.#world = world;
    this.#pixelsPerMetre = pixelsPerMetre;
    this.#chunkMetres = chunkMetres;
  }

  #chunk(world: World, column: number, row: number): Chunk {
    const key = row * 256 + column;
    const chunk =
      this.#chunks.get(key) ?? this.#paint(this.#blank(), world, column * this.#chunkMetres, row * this.#chunkMetres);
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
    const pen = newPen(this.#chunkMetres * this.#pixelsPerMetre, this.#chunkMetres * this.#pixelsPerMetre);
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
    paintTiles(pen, world, left, top, this.#chunkMetres);

    sprite.position.set(left, top);
    sprite.texture.source.update();
    return chunk;
  }
}
