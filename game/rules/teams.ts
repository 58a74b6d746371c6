import { newMind } from "./bots/mind";
import type { Room, Seat } from "./types";

const FILL_TO = 10;
const BOT_NAMES = [
  "Anvil",
  "Brisk",
  "Cinder",
  "Dynamo",
  "Ember",
  "Flint",
  "Gasket",
  "Hex",
  "Ingot",
  "Jolt",
  "Kiln",
  "Lathe",
  "Magnet",
  "Nickel",
  "Ohm",
  "Piston",
];

function count(room: Room, team: number, test: (seat: Seat) => boolean = () => true): number {
  return room.seats.filter((seat) => seat.team === team && test(seat)).length;
}

/** People are spread over the teams first, so that two friends fight each other; bots then even the numbers. */
export function teamFor(room: Room, { bot }: Seat): number {
  const lead = bot ? 0 : count(room, 1, (seat) => !seat.bot) - count(room, 2, (seat) => !seat.bot);
  return (lead || count(room, 1) - count(room, 2)) > 0 ? 2 : 1;
}

/** Adds and dismisses bots until there are as many as the room asks for, and the teams are as even as bots can make them. */
export function balanceBots(room: Room): void {
  const bots = (): Seat[] => room.seats.filter(({ bot }) => bot);
  const wanted = room.memory.bots ?? Math.max(0, FILL_TO - (room.seats.length - bots().length));
  for (;;) {
    const lead = count(room, 1) - count(room, 2);
    const ofLarger = bots().findLast(({ team }) => team === (lead > 0 ? 1 : 2));
    const spare = bots().length > wanted ? (ofLarger ?? bots().at(-1)) : Math.abs(lead) > 1 ? ofLarger : undefined;
    if (!spare) break;
    room.dismiss(spare);
  }
  while (bots().length < wanted && room.addBot(botName(room), newMind()));
}

function botName(room: Room): string {
  for (let index = 0; ; index++) {
    const round = Math.floor(index / BOT_NAMES.length);
    const name = BOT_NAMES[index % BOT_NAMES.length] + (round > 0 ? ` ${round + 1}` : "");
    if (!room.seats.some((seat) => seat.name === name)) return name;
  }
}
