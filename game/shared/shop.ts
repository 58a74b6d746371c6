import { distance } from "../../protocol/math/point";
import type { Match } from "../../protocol/wire/schema";
import type { World } from "./map";
import type { Player, Shooter } from "./schema";
import { isGrenade, WEAPON_NAMES, WEAPONS, type WeaponName } from "./weapons";

export type Ware = WeaponName | "armour";

const ARMOUR_PRICE = 650;
const SHOP_METRES = 10;

export const PRIMARIES = WEAPON_NAMES.filter((name) => WEAPONS[name].slot === "primary");
export const WARES: readonly Ware[] = [...PRIMARIES, "armour", ...WEAPON_NAMES.filter(isGrenade)];

export function priceOf(ware: Ware): number {
  return ware === "armour" ? ARMOUR_PRICE : WEAPONS[ware].price;
}

export function owns(player: Player, ware: Ware): boolean {
  return ware === "armour" ? player.armour === 100 : isGrenade(ware) ? player[ware] > 0 : player.primary === ware;
}

/** In a bomb round, the shop is open near the team's start, until a little after the freeze. */
export function mayShop(
  match: Match<Shooter>,
  tick: number,
  world: World,
  player: Player | undefined,
): player is Player {
  return (
    player?.alive === true &&
    tick < match.buyEndTick &&
    world.starts[player.team].some((start) => distance(start, player) <= SHOP_METRES)
  );
}
