import { teamSize } from "../teams";
import type { Room, Seat } from "../types";
import { newMind } from "./mind";

/** With no number of bots set, they fill the room to this many players. */
export const FULL_MATCH = 10;
const NAMES = "Anvil Brisk Cinder Dynamo Ember Flint Gasket Hex Ingot Jolt Kiln Lathe Magnet Nickel Ohm Piston".split(
  " ",
);

/** Adds and dismisses bots until there are as many as the room asks for, and the teams are as even as bots can make them. */
export function balanceBots(room: Room): void {
  const bots = (): Seat[] => room.seats.filter(({ bot }) => bot);
  const people = room.seats.filter(({ bot, team }) => !bot && team !== 0).length;
  const wanted = room.match.bots < 0 ? Math.max(0, FULL_MATCH - people) : room.match.bots;
  for (;;) {
    const lead = teamSize(room, 1) - teamSize(room, 2);
    const ofLarger = bots().findLast(({ team }) => team === (lead > 0 ? 1 : 2));
    const spare = bots().length > wanted ? (ofLarger ?? bots().at(-1)) : Math.abs(lead) > 1 ? ofLarger : undefined;
    if (!spare) break;
    room.dismiss(spare);
  }
  while (bots().length < wanted && room.addBot(freeName(room), newMind(room.match.skill)));
}

function freeName(room: Room): string {
  for (let index = 0; ; index++) {
    const round = Math.floor(index / NAMES.length);
    const name = NAMES[index % NAMES.length] + (round > 0 ? ` ${round + 1}` : "");
    if (!room.seats.some((seat) => seat.name === name)) return name;
  }
}
