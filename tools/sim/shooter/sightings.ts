import type { Snapshot } from "../../../protocol/wire/snapshot";
import { Mean } from "../checks/mean";
import { metresBetween, type Screen } from "../checks/screen";
import type { Body, Truth } from "../../testing/checks/truth";
import { SIGHT_METRES, type Place, type Walls } from "./walls";

/** Compares the enemies that one client holds with those that are truly in its sight. */
export class Sightings {
  /** One sample for each time that an enemy came into true sight: whether the client did not hold it yet. */
  readonly popIns = new Mean();
  /** One sample for each enemy in range and out of sight at a snapshot: whether it was sent. */
  readonly sentUnseen = new Mean();
  #inSight: number[] = [];

  constructor(
    private readonly truth: Truth,
    private readonly walls: Walls,
  ) {}

  /** The eye is where the client draws itself, and enemies are where the room had them at the drawn time. */
  onFrame({ seatId, time, entities }: Screen, eye: Place): void {
    const tick = Math.floor(time);
    const inSight: number[] = [];
    for (const body of this.truth.bodies(tick)) {
      if (!this.#isLivingEnemy(seatId, body)) continue;
      const next = this.truth.body(tick + 1, body.id);
      const to = next?.life === body.life ? next : body;
      const place = { x: body.x + (to.x - body.x) * (time - tick), y: body.y + (to.y - body.y) * (time - tick) };
      if (!this.walls.sees(eye, place)) continue;
      inSight.push(body.id);
      if (!this.#inSight.includes(body.id)) this.popIns.add(!entities.some(({ id }) => id === body.id));
    }
    this.#inSight = inSight;
  }

  onSnapshot(seatId: number, { tick, rows }: Snapshot): void {
    const eye = this.truth.body(tick, seatId);
    if (!eye) return;
    for (const body of this.truth.bodies(tick)) {
      if (this.#isLivingEnemy(seatId, body) && metresBetween(eye, body) <= SIGHT_METRES && !this.walls.sees(eye, body))
        this.sentUnseen.add(rows.some(({ id }) => id === body.id));
    }
  }

  #isLivingEnemy(seatId: number, body: Body): boolean {
    return body.type === "player" && body.inPlay && !this.truth.areAllies(seatId, body.id);
  }
}
