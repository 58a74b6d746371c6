import { distance, type Point } from "../../protocol/math/point";
import { bearing, TAU } from "../../protocol/math/trig";
import type { GameEvent } from "../../protocol/wire/schema";
import type { Shot } from "../../game/shared/handling";
import { SILENT_SPEED } from "../../game/shared/movement";
import type { KnownPlayer, Shooter, ShooterEvent } from "../../game/shared/schema";
import { distanceBand } from "../../game/shared/sound";
import { WEAPONS, type WeaponName } from "../../game/shared/weapons";
import type { Outlook } from "./outlook";

type Sound = GameEvent<Shooter, "sound">;

/** Something to show and to sound, once. */
export type Cue =
  | { type: "fire"; by: KnownPlayer; weapon: WeaponName; own: boolean }
  | { type: "tracer"; from: Point; angle: number; metres: number }
  | { type: "impact"; at: Point; angle: number; flesh: boolean }
  | { type: "step"; at: Point; own: boolean }
  | { type: "handle"; kind: "reload" | "draw" | "throw" | "use" }
  | { type: "fall"; at: Point; team: number }
  | GameEvent<Shooter, "sound" | "hit" | "hurt" | "blast">;

const STEP_MS = 360;
const MAX_OWN_SHOTS = 16;

/** Turns a frame's events and effects into cues. Of anyone out of true sight, it gives only a coarse sound. */
export class Cues {
  readonly #ownShots: { shot: Shot; atMs: number }[] = [];
  readonly #stepDueAtMs = new WeakMap<KnownPlayer, number>();
  readonly #living = new WeakSet<KnownPlayer>();

  /** `answerMs` is how long the room takes to answer a shot. */
  take(outlook: Outlook, nowMs: number, answerMs: number): Cue[] {
    const { self, effects, events, entities, world } = outlook.frame;
    const cues: Cue[] = [];
    for (const effect of effects) {
      if (effect.kind !== "shot") cues.push({ type: "handle", kind: effect.kind });
      else if (self) {
        if (this.#ownShots.push({ shot: effect, atMs: nowMs }) > MAX_OWN_SHOTS) this.#ownShots.shift();
        cues.push({ type: "fire", by: self, weapon: effect.weapon, own: true });
        const { pellets, rangeMetres, magazine } = WEAPONS[effect.weapon];
        // The room's spread is its secret, so these only show the cone. The impacts come from the room.
        for (let pellet = 0; magazine > 0 && pellet < pellets; pellet++) {
          const angle = effect.aim + effect.cone * (2 * Math.random() - 1);
          cues.push({
            type: "tracer",
            from: self,
            angle,
            metres: world.grid.cast(self.x, self.y, Math.cos(angle), Math.sin(angle), rangeMetres),
          });
        }
      }
    }
    events.forEach((event, index) => {
      if (event.type === "shot") this.#onShot(cues, outlook, event, events[index - 1], nowMs - answerMs);
      else if (event.type === "sound" || event.type === "hit" || event.type === "hurt" || event.type === "blast")
        cues.push(event);
    });
    for (const entity of entities) if (entity.type === "player") this.#onPlayer(cues, outlook, entity, nowMs);
    return cues;
  }

  #onShot(
    cues: Cue[],
    outlook: Outlook,
    event: GameEvent<Shooter, "shot">,
    previous: ShooterEvent | undefined,
    firedAtMs: number,
  ): void {
    const { angle, metres, flesh } = event;
    const by = outlook.player(event.shooter);
    if (!by) return;
    const own = by.id === outlook.frame.seatId;
    const isFirstPellet = previous?.type !== "shot" || previous.shooter !== by.id;
    if (!outlook.shown.has(by)) {
      if (isFirstPellet && by.weapon !== "knife") cues.push(heard(outlook, "shot", by));
      return;
    }
    if (!own && isFirstPellet) cues.push({ type: "fire", by, weapon: by.weapon, own });
    const from = own ? (this.#ownShotAt(firedAtMs) ?? by) : by;
    const at = { x: from.x + Math.cos(angle) * (metres - 0.15), y: from.y + Math.sin(angle) * (metres - 0.15) };
    const seen = outlook.sees(at);
    const { magazine, rangeMetres } = WEAPONS[by.weapon];
    if (!own && magazine > 0) {
      const free = seen
        ? metres
        : outlook.frame.world.grid.cast(by.x, by.y, Math.cos(angle), Math.sin(angle), rangeMetres);
      cues.push({ type: "tracer", from, angle, metres: free });
    }
    if (seen && (flesh || metres < rangeMetres - 0.25)) cues.push({ type: "impact", at, angle, flesh });
  }

  #ownShotAt(atMs: number): Shot | undefined {
    return this.#ownShots.toSorted((a, b) => Math.abs(a.atMs - atMs) - Math.abs(b.atMs - atMs))[0]?.shot;
  }

  #onPlayer(cues: Cue[], outlook: Outlook, player: KnownPlayer, nowMs: number): void {
    const shown = outlook.shown.has(player);
    if (player.alive) this.#living.add(player);
    else if (this.#living.delete(player) && shown) cues.push({ type: "fall", at: player, team: player.team });
    if (Math.hypot(player.vx, player.vy) <= SILENT_SPEED || nowMs < (this.#stepDueAtMs.get(player) ?? 0)) return;
    this.#stepDueAtMs.set(player, nowMs + STEP_MS);
    cues.push(shown ? { type: "step", at: player, own: player === outlook.eye } : heard(outlook, "step", player));
  }
}

/** As coarse as the room would have made it. */
function heard({ eye }: Outlook, kind: Sound["kind"], source: Point): Sound {
  const ear = eye ?? source;
  return {
    type: "sound",
    kind,
    direction: (Math.round((bearing(ear, source) / TAU) * 16) * TAU) / 16,
    distance: distanceBand(distance(ear, source)),
  };
}
