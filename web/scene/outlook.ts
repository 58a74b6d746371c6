import type { Point } from "../../protocol/math/point";
import { findById } from "../../protocol/wire/row";
import type { World } from "../../game/shared/map";
import type { KnownPlayer } from "../../game/shared/schema";
import { canSee } from "../../game/shared/vision";
import type { ShooterEntity, ShooterFrame, ShooterSeat } from "../types";

const unmarked = new WeakMap<World, World>();

/** Sites and starts mean nothing in a deathmatch, and a newcomer would go looking for what they mean. */
function withoutMarkings(world: World): World {
  let plain = unmarked.get(world);
  if (!plain) {
    plain = { ...world, rows: world.rows.map((row) => row.replace(/[12AB]/g, " ")), sites: [] };
    unmarked.set(world, plain);
  }
  return plain;
}

/**
 * What the player may be shown of a frame. The room sends enemies a little before they come into sight; everything
 * that draws, sounds or aims goes by this, so that none of it gives them away.
 */
export class Outlook {
  readonly seat: ShooterSeat | undefined;
  /** Whose eyes the player has: their own, or those of the teammate that they watch. */
  readonly eye: KnownPlayer | undefined;
  /** The tick that the picture shows, which for a spectator is long past. */
  readonly time: number;
  /** The map as it is drawn. */
  readonly scenery: World;
  readonly smokes: readonly Point[];
  readonly shown: ReadonlySet<ShooterEntity>;

  constructor(readonly frame: ShooterFrame) {
    this.seat = this.seatOf(frame.seatId);
    this.eye = this.player(this.seat?.watching || frame.seatId) ?? frame.self;
    this.time = frame.time - (this.seat?.behindTicks ?? 0);
    this.scenery = frame.match.mode === "bomb" ? frame.world : withoutMarkings(frame.world);
    this.smokes = frame.entities.filter(({ type }) => type === "smoke");
    this.shown = new Set(
      frame.entities.filter((entity) => entity.type === "smoke" || this.isFriend(entity) || this.sees(entity)),
    );
  }

  seatOf(id: number): ShooterSeat | undefined {
    return findById(this.frame.seats, id);
  }

  player(id: number): KnownPlayer | undefined {
    return this.frame.entities.find((entity): entity is KnownPlayer => entity.type === "player" && entity.id === id);
  }

  isFriend(entity: ShooterEntity): boolean {
    return entity.type === "player" && entity.team === this.eye?.team;
  }

  sees(place: Point): boolean {
    return this.eye !== undefined && canSee(this.frame.world, this.smokes, this.eye, place);
  }

  /** The living enemies in true sight. */
  enemies(): KnownPlayer[] {
    return [...this.shown].filter(
      (entity): entity is KnownPlayer => entity.type === "player" && entity.alive && !this.isFriend(entity),
    );
  }
}
