import { element } from "../kit/dom";
import type { ShooterSeat } from "../types";
import type { Sheet } from "../ui/panel";
import { button, mapName, nameOf } from "../ui/parts";
import { words } from "../ui/words";
import type { Picture } from "./film";
import { replayGlyph } from "./glyphs";
import { replayWords } from "./words";

/** The scores as they stand, where each player is a button that gives their point of view. */
export function viewSheet({ seats, match, world }: Picture, chosenId: number, watch: (seatId: number) => void): Sheet {
  const option = (id: number, ...content: (Node | string)[]): HTMLElement => {
    const made = button("choice", () => watch(id), ...content);
    made.setAttribute("aria-pressed", String(id === chosenId));
    return made;
  };
  const tally = (kills: string | number, deaths: string | number): HTMLElement =>
    element("small", {}, `${kills} / ${deaths}`);
  const row = (seat: ShooterSeat): HTMLElement => option(seat.id, nameOf(seat), tally(seat.kills, seat.deaths));
  // In the order of their seats, so that no button moves under a finger.
  const side = (team: number): HTMLElement =>
    element(
      "div",
      { role: "group", "aria-label": words.teams[team] },
      element("h3", { class: `team${team}` }, words.teams[team], tally(words.columns.kills, words.columns.deaths)),
      ...seats.filter((seat) => seat.team === team).map(row),
    );
  return {
    name: "view",
    title: `${words.modes[match.mode]} · ${mapName(world.name)}`,
    key: JSON.stringify([chosenId, seats.map(({ id, name, team, kills, deaths }) => [id, name, team, kills, deaths])]),
    build: () => [
      option(0, replayGlyph("camera"), replayWords.freeCamera),
      element("div.sides", {}, side(1), side(2)),
      element("p.keys", {}, replayWords.keys),
    ],
  };
}
