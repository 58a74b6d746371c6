import { MAX_MONEY } from "../shared/schema";
import { mayShop, owns, priceOf, PRIMARIES, WARES, type Ware } from "../shared/shop";
import { isGrenade, WEAPONS } from "../shared/weapons";
import { reply } from "./chat";
import { arm } from "./items";
import type { Room, RoomPlayer, Seat } from "./types";

export function pay(seat: Seat, amount: number): void {
  seat.money = Math.min(MAX_MONEY, seat.money + amount);
}

function give(room: Room, player: RoomPlayer, ware: Ware): void {
  if (ware === "armour") player.armour = 100;
  else if (isGrenade(ware)) player[ware]++;
  else arm(room, player, ware, WEAPONS[ware].magazine);
}

/** In a deathmatch, a weapon is free, and is held from the next life on; or at once, by one who is still protected. */
function chooseLoadout(room: Room, seat: Seat, name: string): void {
  const weapon = PRIMARIES.find((primary) => primary === name);
  if (!weapon) return reply(room, seat, "usage", `buy ${PRIMARIES.join("|")}`);
  seat.loadout = weapon;
  const player = room.avatar(seat);
  if (!player?.alive || !player.shielded) return;
  player.primary = "none";
  give(room, player, weapon);
}

export function buy(room: Room, seat: Seat, text: string): void {
  const name = text.toLowerCase().replace("armor", "armour");
  if (room.match.mode === "deathmatch") return chooseLoadout(room, seat, name);
  const ware = WARES.find((known) => known === name);
  const player = room.avatar(seat);
  if (!ware) return reply(room, seat, "usage", `buy ${WARES.join("|")}`);
  if (!player || !mayShop(room.match, room.tick, room.world, player)) return reply(room, seat, "cannotBuy");
  if (owns(player, ware)) return reply(room, seat, "alreadyOwned");
  if (seat.money < priceOf(ware)) return reply(room, seat, "cannotAfford");
  seat.money -= priceOf(ware);
  give(room, player, ware);
}
