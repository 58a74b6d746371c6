import { Container, Sprite } from "pixi.js";
import type { KnownPlayer } from "../../game/shared/schema";
import { TEAM_TINTS } from "./art/palette";
import { newPen, write } from "./art/pen";
import { textureOf } from "./textures";

const LABEL_PX = 15;

interface Label {
  readonly name: string;
  readonly sprite: Sprite;
  wanted: boolean;
}

/** People's names over their avatars. There is at most one texture for each seat. */
export class Labels {
  readonly root = new Container({ isRenderGroup: true });
  readonly #bySeat = new Map<number, Label>();

  put({ id, x, y, team }: KnownPlayer, name: string, pixelsPerMetre: number): void {
    const label = this.#labelOf(id, name);
    const scale = Math.max(0.5, LABEL_PX / pixelsPerMetre);
    label.wanted = true;
    label.sprite.tint = TEAM_TINTS[team].light;
    label.sprite.scale.set(scale);
    label.sprite.position.set(x, y - 0.65 - scale / 2);
  }

  /** Hides those that have not been put since the last call. */
  finish(): void {
    for (const label of this.#bySeat.values()) {
      label.sprite.visible = label.wanted;
      label.wanted = false;
    }
  }

  #labelOf(seatId: number, name: string): Label {
    const known = this.#bySeat.get(seatId);
    if (known?.name === name) return known;
    known?.sprite.destroy({ texture: true, textureSource: true });
    const pen = newPen(256, 32);
    write(pen, name, 128, 17, 22);
    const label = { name, sprite: this.root.addChild(new Sprite(textureOf(pen, 32))), wanted: true };
    this.#bySeat.set(seatId, label);
    return label;
  }
}
