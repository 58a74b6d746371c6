import { Container, Sprite } from "pixi.js";
import type { KnownPlayer } from "../../game/shared/schema";
import { INK, TEAM_COLOURS } from "./art/palette";
import type { Outlook } from "./outlook";
import { textures } from "./textures";

const { shape } = textures;
const BAR_METRES = 0.55;
const LABEL_PX = 15;

/** One player on screen. */
export class Figure {
  readonly root = new Container();
  readonly #shade = this.root.addChild(
    new Sprite({ texture: shape("dot"), tint: INK, alpha: 0.28, scale: 0.54, x: 0.08, y: 0.12 }),
  );
  readonly #halo = this.root.addChild(new Sprite({ texture: shape("ring"), scale: 0.78 }));
  readonly #feet = this.root.addChild(new Container());
  readonly #body = this.root.addChild(new Sprite({ anchor: 0.5 }));
  readonly #pack = this.root.addChild(new Sprite({ texture: textures.item("bomb"), scale: 0.6, x: -0.55, y: 0.5 }));
  readonly #track = this.root.addChild(
    new Sprite({ texture: shape("square"), tint: INK, y: 0.9, scale: { x: BAR_METRES + 0.05, y: 0.11 } }),
  );
  readonly #bar = this.root.addChild(
    new Sprite({ texture: shape("square"), anchor: { x: 0, y: 0.5 }, x: -BAR_METRES, y: 0.9 }),
  );
  #label: { name: string; sprite: Sprite } | undefined;
  #stride = 0;
  #kick = 0;

  constructor() {
    for (const y of [-0.2, 0.2])
      this.#feet.addChild(new Sprite({ texture: shape("dot"), tint: INK, y, scale: { x: 0.22, y: 0.14 } }));
  }

  kick(): void {
    this.#kick = 0.14;
  }

  update(player: KnownPlayer, outlook: Outlook, elapsedMs: number, pixelsPerMetre: number): void {
    const { alive, team, rotation, hp, progress } = player;
    const isEye = player === outlook.eye;
    const speed = Math.hypot(player.vx, player.vy);
    this.#stride += (speed * elapsedMs) / 320;
    this.#kick *= 0.5 ** (elapsedMs / 45);
    this.root.zIndex = alive ? (isEye ? 3 : 2) : 0;
    this.#body.texture = alive ? textures.player(team, player.weapon) : textures.fallen(team);
    this.#body.rotation = rotation + (player.reloading ? 0.45 : 0);
    this.#body.position.set(-Math.cos(rotation) * this.#kick, -Math.sin(rotation) * this.#kick);
    this.#body.alpha = player.shielded ? 0.65 : 1;
    this.#shade.visible = alive;
    this.#pack.visible = alive && player.hasBomb === true;
    this.#halo.visible = alive && (isEye || player.shielded);
    this.#halo.scale.set(player.shielded ? 0.95 : 0.78);
    this.#halo.tint = player.shielded ? TEAM_COLOURS[team].light : 0xffffff;
    this.#feet.visible = alive && speed > 0.3;
    this.#feet.rotation = Math.atan2(player.vy, player.vx);
    this.#feet.children.forEach((foot, index) => (foot.x = Math.sin(this.#stride + index * Math.PI) * 0.36));

    const share = progress > 0 ? progress : hp !== undefined && hp < 100 ? hp / 100 : undefined;
    this.#track.visible = this.#bar.visible = alive && share !== undefined;
    this.#bar.scale.set(BAR_METRES * (share ?? 0), 0.06);
    this.#bar.tint = progress > 0 ? 0xffd45c : (share ?? 0) < 0.3 ? 0xff5a3c : 0xffffff;

    const seat = outlook.seatOf(player.id);
    this.#name(alive && !isEye && seat && !seat.bot ? seat.name : undefined);
    if (!this.#label) return;
    this.#label.sprite.tint = TEAM_COLOURS[team].light;
    this.#label.sprite.scale.set(Math.max(0.5, LABEL_PX / pixelsPerMetre));
    this.#label.sprite.y = -0.65 - this.#label.sprite.scale.y / 2;
  }

  destroy(): void {
    this.#name(undefined);
    this.root.destroy({ children: true });
  }

  #name(name: string | undefined): void {
    if (name === this.#label?.name) return;
    this.#label?.sprite.destroy({ texture: true, textureSource: true });
    this.#label =
      name === undefined ? undefined : { name, sprite: this.root.addChild(new Sprite(textures.label(name))) };
  }
}
