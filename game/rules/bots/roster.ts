import { teamSize } from "../teams";
import type { Room, Seat } from "../types";
import { newMind } from "./mind";

/** With no number of bots set, they fill the room to this many players. */
export const FULL_MATCH = 10;
const NAMES = "Anvil Brisk Cinder Dynamo Ember Flint Gasket Hex Ingot Jolt Kiln Lathe Magnet Nickel Ohm Piston".split(
  " ",
);

/** Whether its team would miss it: it is alive in a bomb round that nobody can enter any more. */
function isNeeded({ match, tick }: Room, bot: Seat): boolean {
  const isUnderWay = match.mode === "bomb" && (match.phase === "live" || match.phase === "planted");
  return bot.alive && isUnderWay && tick >= match.buyEndTick;
}

/**
 * Adds and dismisses bots until there are as many as the room asks for, and the teams are as even as bots can make
 * them. Returns false if one that should go must first finish its round.
 */
export function balanceBots(room: Room): boolean {
  const bots = (): Seat[] => room.seats.filter(({ bot }) => bot);
  const people = room.seats.filter(({ bot, team }) => !bot && team !== 0).length;
  const wanted = room.match.bots >= 0 ? room.match.bots : Math.max(0, FULL_MATCH - people);
  const spares = (): Seat[] => {
    const lead = teamSize(room, 1) - teamSize(room, 2);
    const ofLarger = bots().filter(({ team }) => team === (lead > 0 ? 1 : 2));
    if (bots().length > wanted) return ofLarger.length > 0 ? ofLarger : bots();
    return Math.abs(lead) > 1 ? ofLarger : [];
  };
  for (;;) {
    const spare = spares().findLast((bot) => !isNeeded(room, bot));
    if (!spare) break;
    room.dismiss(spare);
  }
  while (bots().length < wanted && room.addBot(freeName(room), newMind(room.match.skill)));
  return !spares().some((bot) => isNeeded(room, bot));
}

function freeName(room: Room): string {
  for (let index = 0; ; index++) {
    const round = Math.floor(index / NAMES.length);
    const name = NAMES[index % NAMES.length] + (round > 0 ? ` ${round + 1}` : "");
    if (!room.seats.some((seat) => seat.name === name)) return name;
  }
}
