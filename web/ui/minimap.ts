import type { Point } from "../../protocol/math/point";
import { siteCentres, type MapData, type World } from "../../game/shared/map";
import { element } from "../kit/dom";
import { INK, TEAM_COLOURS, THEMES } from "../scene/art/palette";
import { box, disc, newPen, shape, type Pen } from "../scene/art/pen";
import type { Outlook } from "../scene/outlook";
import { words } from "./words";

const SIZE_PX = 256;
const REDRAW_MS = 100;
/** How long the place where an enemy was last seen stays marked. */
const MEMORY_MS = 2500;

/** A map's plan, `SIZE_PX` along its longer side. */
export function paintPlan(map: MapData): HTMLCanvasElement {
  const [width, height] = [map.rows[0].length, map.rows.length];
  const scale = SIZE_PX / Math.max(width, height);
  const pen = newPen(Math.round(width * scale), Math.round(height * scale));
  const { ground, indoor } = THEMES[map.theme];
  const colours: Partial<Record<string, string>> = {
    "#": INK,
    X: "#2c3550",
    O: "#2c3550",
    ",": indoor[0],
    A: "#c4705c",
    B: "#c4705c",
  };
  map.rows.forEach((row, y) =>
    Array.from(row, (tile, x) => box(pen, x * scale, y * scale, scale + 1, scale + 1, colours[tile] ?? ground[0])),
  );
  box(pen, 0, 0, SIZE_PX, SIZE_PX, "#141a2966");
  Object.assign(pen, {
    font: "800 28px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: "#fff",
  });
  for (const { name, x, y } of siteCentres(map)) pen.fillText(name, x * scale, y * scale + 2);
  return pen.canvas;
}

/** What the team knows: where its members are, its dropped bomb, and the enemies that the player sees or just saw. */
export class Minimap {
  readonly root = element("canvas.minimap", { role: "img", "aria-label": words.minimap });
  readonly #seen = new Map<number, Point & { team: number; atMs: number }>();
  #plan: { world: World; canvas: HTMLCanvasElement } | undefined;
  #drawnAtMs = -Infinity;

  update(outlook: Outlook, nowMs: number): void {
    const pen = nowMs - this.#drawnAtMs < REDRAW_MS ? null : this.root.getContext("2d", { willReadFrequently: true });
    if (!pen) return;
    this.#drawnAtMs = nowMs;
    const world = outlook.scenery;
    if (this.#plan?.world !== world) {
      this.#plan = { world, canvas: paintPlan(world) };
      Object.assign(this.root, { width: this.#plan.canvas.width, height: this.#plan.canvas.height });
    }
    pen.drawImage(this.#plan.canvas, 0, 0);
    this.#mark(pen, outlook, SIZE_PX / Math.max(world.grid.width, world.grid.height), nowMs);
  }

  #mark(pen: Pen, outlook: Outlook, scale: number, nowMs: number): void {
    const { seat, eye, shown } = outlook;
    for (const { id, x, y, team } of outlook.enemies()) this.#seen.set(id, { x, y, team, atMs: nowMs });
    for (const [id, { x, y, team, atMs }] of this.#seen) {
      const [u, v] = [x * scale, y * scale];
      pen.globalAlpha = Math.max(0, 1 - (nowMs - atMs) / MEMORY_MS);
      if (pen.globalAlpha === 0 || !outlook.seatOf(id)?.alive) this.#seen.delete(id);
      else shape(pen, [u - 12, v, u, v - 12, u + 12, v, u, v + 12], TEAM_COLOURS[team].main, 3);
    }
    pen.globalAlpha = 1;
    const bomb = ({ x, y }: Point): void => box(pen, x * scale - 6, y * scale - 6, 12, 12, "#ff5a3c", 3);
    if (seat?.bombX && seat.bombY) bomb({ x: seat.bombX, y: seat.bombY });
    for (const entity of shown) {
      if (entity.type === "bomb") bomb(entity);
      if (entity.type !== "player" || !entity.alive || !outlook.isFriend(entity) || entity === eye) continue;
      disc(pen, entity.x * scale, entity.y * scale, 8, TEAM_COLOURS[entity.team].main, 3);
      if (entity.hasBomb) bomb(entity);
    }
    if (!eye) return;
    pen.save();
    pen.translate(eye.x * scale, eye.y * scale);
    pen.rotate(eye.rotation);
    shape(pen, [16, 0, -10, 11, -5, 0, -10, -11], "#fff", 3);
    pen.restore();
  }
}
