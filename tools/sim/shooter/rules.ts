import { traceShot } from "../../../game/rules/shooting";
import type { Mind } from "../../../game/rules/bots/mind";
import type { Memory, Room } from "../../../game/rules/types";
import type { Effect, Shot } from "../../../game/shared/handling";
import type { World } from "../../../game/shared/map";
import type { Shooter } from "../../../game/shared/schema";
import { WEAPONS } from "../../../game/shared/weapons";
import type { Rules } from "../../../protocol/game";
import { ARENA } from "./arena";

export type ShooterRules = Rules<Shooter, World, Effect, Memory, Mind>;

/** A shot as the room judged it. A pellet that hit nobody has the victim 0. */
export interface RoomShot {
  readonly tick: number;
  readonly shooter: number;
  readonly shot: Shot;
  readonly pellets: readonly { readonly angle: number; readonly victim: number }[];
}

/** Something that cost a player health, and the seat that may have done it. */
export interface Harm {
  readonly tick: number;
  readonly attacker: number;
  readonly victim: number;
}

export interface RoomWatcher {
  /** Called just before the shot does its damage. */
  onShot(shot: RoomShot, room: Room): void;
  onHarm(harm: Harm): void;
}

/** Whatever the mode hands out, everyone fights with the same kit. */
const KIT = {
  weapon: "rifle",
  primary: "rifle",
  primaryAmmo: WEAPONS.rifle.magazine,
  armour: 100,
  frag: 1,
  smoke: 0,
  flash: 0,
} as const;
const NEVER_TICK = 1 << 27;

/** A deathmatch without bots, dropped weapons or end, on the simulator's map. */
export function arenaRules(rules: ShooterRules, map = ARENA): ShooterRules {
  const equipped = new WeakSet<object>();
  return {
    ...rules,
    setup: () => ({ ...rules.setup({ mode: "deathmatch", bots: "0" }), world: map }),
    onTick(room) {
      Object.assign(room.match, { endTick: NEVER_TICK, scoreOne: 0, scoreTwo: 0 });
      rules.onTick?.(room);
      for (const item of room.entities("item")) room.remove(item);
      for (const player of room.entities("player")) if (!equipped.has(player)) equipped.add(Object.assign(player, KIT));
    },
  };
}

/** The same rules, with someone looking on. */
export function watchedRules(rules: ShooterRules, watcher: RoomWatcher): ShooterRules {
  const noteHarm = (room: Room, attackers: readonly number[], action: () => void): void => {
    const before = attackers.length > 0 ? room.entities("player").map((player) => ({ player, hp: player.hp })) : [];
    action();
    for (const { player, hp } of before) {
      if (player.hp < hp)
        for (const attacker of attackers) watcher.onHarm({ tick: room.tick, attacker, victim: player.id });
    }
  };
  return {
    ...rules,
    onEffect(room, seat, effect) {
      if (effect.kind !== "shot") return rules.onEffect?.(room, seat, effect);
      const pellets = traceShot(room, seat, effect).map(({ angle, victim }) => ({ angle, victim: victim?.id ?? 0 }));
      watcher.onShot({ tick: room.tick, shooter: seat.id, shot: effect, pellets }, room);
      noteHarm(room, [seat.id], () => rules.onEffect?.(room, seat, effect));
    },
    onTick(room) {
      const throwers = room.entities("grenade").flatMap(({ fuseTicks, owner }) => (fuseTicks === 0 ? [owner] : []));
      noteHarm(room, throwers, () => rules.onTick?.(room));
    },
  };
}
