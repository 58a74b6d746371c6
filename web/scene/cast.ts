import { Container, Sprite } from "pixi.js";
import { clamp } from "../../protocol/math/scalar";
import { TAU } from "../../protocol/math/trig";
import { SMOKE_RADIUS } from "../../game/shared/vision";
import type { ShooterEntity } from "../types";
import type { Camera } from "./camera";
import type { Cue } from "./cues";
import { Figure } from "./figure";
import type { Outlook } from "./outlook";
import { textures } from "./textures";

type Thing = Exclude<ShooterEntity, { type: "player" }>;

const SMOKE_PUFFS = 9;
const SMOKE_BLOOM_MS = 250;
const SMOKE_FADE_TICKS = 30;

/** The sprites of the entities. Each lasts as long as its entity, and is drawn only while that may be shown. */
export class Cast {
  readonly root = new Container({ sortableChildren: true });
  readonly #figures = new Map<ShooterEntity, Figure>();
  readonly #things = new Map<ShooterEntity, Container>();

  update(outlook: Outlook, cues: readonly Cue[], elapsedMs: number, camera: Camera): void {
    const { removed, entities } = outlook.frame;
    for (const entity of removed) this.#remove(entity);
    for (const cue of cues) if (cue.type === "fire") this.#figures.get(cue.by)?.kick();
    for (const entity of entities) {
      const visible = outlook.shown.has(entity) && camera.covers(entity, entity.type === "smoke" ? SMOKE_RADIUS : 2);
      // Most of those who are sent ahead of time never come into sight, and need no sprite.
      if (!visible && !this.#figures.has(entity) && !this.#things.has(entity)) continue;
      const root = entity.type === "player" ? this.#figure(entity).root : this.#thing(entity);
      root.visible = visible;
      if (!visible) continue;
      root.position.set(entity.x, entity.y);
      if (entity.type === "player") this.#figure(entity).update(entity, outlook, elapsedMs, camera.pixelsPerMetre);
      else animate(root, entity, outlook, elapsedMs);
    }
  }

  #remove(entity: ShooterEntity): void {
    this.#figures.get(entity)?.destroy();
    this.#things.get(entity)?.destroy({ children: true });
    this.#figures.delete(entity);
    this.#things.delete(entity);
  }

  #figure(entity: ShooterEntity): Figure {
    let figure = this.#figures.get(entity);
    if (!figure) {
      this.#figures.set(entity, (figure = new Figure()));
      this.root.addChild(figure.root);
    }
    return figure;
  }

  #thing(entity: Thing): Container {
    let thing = this.#things.get(entity);
    if (!thing) this.#things.set(entity, (thing = this.root.addChild(build(entity))));
    return thing;
  }
}

function build(entity: Thing): Container {
  if (entity.type === "grenade") return new Sprite({ texture: textures.grenade(entity.kind), zIndex: 4 });
  const root = new Container({ zIndex: entity.type === "smoke" ? 5 : 1 });
  if (entity.type !== "smoke") {
    root.addChild(
      new Sprite({ texture: textures.shape("glow"), alpha: 0.5, tint: entity.type === "bomb" ? 0xff5a3c : 0xffffff }),
    );
    root.addChild(
      new Sprite({ texture: textures.item(entity.type === "bomb" ? "bomb" : entity.weapon), rotation: -0.35 }),
    );
    return root;
  }
  for (let i = 0; i <= SMOKE_PUFFS; i++) {
    const metres = i < SMOKE_PUFFS ? SMOKE_RADIUS * 0.6 : 0;
    const angle = (i * TAU) / SMOKE_PUFFS;
    const position = { x: Math.cos(angle) * metres, y: Math.sin(angle) * metres };
    root.addChild(
      new Sprite({
        texture: textures.shape("puff"),
        position,
        scale: SMOKE_RADIUS * (metres ? 0.5 : 0.62),
        tint: i & 1 ? 0xc9d0dd : 0xdde2ec,
      }),
    );
  }
  root.scale.set(0.4);
  return root;
}

function animate(root: Container, entity: Thing, { eye, time }: Outlook, elapsedMs: number): void {
  if (entity.type === "grenade") root.rotation += (Math.hypot(entity.vx, entity.vy) * elapsedMs) / 600;
  else if (entity.type === "bomb") root.children[0].scale.set(entity.planted ? 1.4 + 0.6 * Math.sin(time / 6) : 1);
  else if (entity.type === "smoke") {
    root.scale.set(Math.min(1, root.scale.x + elapsedMs / SMOKE_BLOOM_MS));
    root.rotation = time / 700;
    // From inside, the cloud thins enough to show one's own avatar.
    const inside = eye !== undefined && Math.hypot(eye.x - entity.x, eye.y - entity.y) < SMOKE_RADIUS;
    root.alpha = clamp((entity.endTick - time) / SMOKE_FADE_TICKS, 0.2, inside ? 0.4 : 1);
  }
}
