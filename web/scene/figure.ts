import type { KnownPlayer } from "../../game/shared/schema";
import { INK_TINT, TEAM_TINTS } from "./art/palette";
import { pictures } from "./atlas";
import { WHITE, type Stamps } from "./stamps";

const { dot, ring, square } = pictures.shapes;
const BAR_METRES = 0.55;

/** One living player on screen. */
export class Figure {
  #stride = 0;
  #kick = 0;

  kick(): void {
    this.#kick = 0.14;
  }

  draw(stamps: Stamps, player: KnownPlayer, isEye: boolean, elapsedMs: number): void {
    const { x, y, team, rotation, shielded } = player;
    stamps.put(dot, x + 0.08, y + 0.12, 0, 0.54, 0.54, INK_TINT, 0.28);
    if (shielded) stamps.put(ring, x, y, 0, 0.95, 0.95, TEAM_TINTS[team].light);
    else if (isEye) stamps.put(ring, x, y, 0, 0.78);
    this.#drawFeet(stamps, player, elapsedMs);

    const kick = (this.#kick *= 0.5 ** (elapsedMs / 45));
    const [bodyX, bodyY] = [x - Math.cos(rotation) * kick, y - Math.sin(rotation) * kick];
    const facing = rotation + (player.reloading ? 0.45 : 0);
    stamps.put(pictures.players[team][player.weapon], bodyX, bodyY, facing, 1, 1, WHITE, shielded ? 0.65 : 1);
    if (player.hasBomb) stamps.put(pictures.items.bomb, x - 0.55, y + 0.5, 0, 0.6);
    drawBar(stamps, player);
  }

  #drawFeet(stamps: Stamps, { x, y, vx, vy }: KnownPlayer, elapsedMs: number): void {
    const speed = Math.sqrt(vx * vx + vy * vy);
    if (speed <= 0.3) return;
    this.#stride += (speed * elapsedMs) / 320;
    const ahead = Math.sin(this.#stride) * 0.36;
    const footX = (vx * ahead + vy * 0.2) / speed;
    const footY = (vy * ahead - vx * 0.2) / speed;
    const heading = Math.atan2(vy, vx);
    stamps.put(dot, x + footX, y + footY, heading, 0.22, 0.14, INK_TINT);
    stamps.put(dot, x - footX, y - footY, heading, 0.22, 0.14, INK_TINT);
  }
}

/** How far a plant or a defuse has come, or else what health is left. */
function drawBar(stamps: Stamps, { x, y, hp = 100, progress }: KnownPlayer): void {
  if (progress === 0 && hp >= 100) return;
  const share = progress > 0 ? progress : hp / 100;
  const tint = progress > 0 ? 0xffd45c : share < 0.3 ? 0xff5a3c : WHITE;
  stamps.put(square, x, y + 0.9, 0, BAR_METRES + 0.05, 0.11, INK_TINT);
  stamps.put(square, x - BAR_METRES * (1 - share), y + 0.9, 0, BAR_METRES * share, 0.06, tint);
}
