import { element, setText } from "../../kit/dom";
import { recordingOffer } from "../../replay/offer";
import type { Outlook } from "../../scene/outlook";
import type { ShooterSeat } from "../../types";
import { verdict } from "../banner";
import { secondsLeft } from "../gauges";
import type { Sheet } from "../panel";
import { button, glyphButton, mapName, nameOf } from "../parts";
import { words } from "../words";
import type { Desk } from "./desk";
import { inviteSheet } from "./invite";

/** It counts down in place, so that the end screen and its links are not built anew each second. */
const rematchLabel = element("span");

function row(desk: Desk, { frame }: Outlook, seat: ShooterSeat): HTMLElement {
  const { muted } = desk;
  const isMuted = muted.has(seat.id);
  const isOther = !seat.bot && seat.id !== frame.seatId;
  const mute = glyphButton(
    isMuted ? "muted" : "heard",
    `${isMuted ? words.unmute : words.mute} ${seat.name}`,
    () => muted.delete(seat.id) || muted.add(seat.id),
  );
  const classes = [
    seat.id === frame.seatId && "own",
    frame.match.mode === "bomb" && !seat.alive && "down",
    seat.ready && "ready",
  ];
  return element(
    "tr",
    { class: classes.filter(Boolean).join(" ") },
    element("th", { scope: "row" }, element("div", {}, nameOf(seat), isOther && mute)),
    element("td", {}, String(seat.kills)),
    element("td", {}, String(seat.deaths)),
    element("td.ping", {}, seat.bot ? words.bot : seat.connected ? String(seat.pingMs) : words.away),
  );
}

function tables(desk: Desk, outlook: Outlook): Node[] {
  const { seats, match } = outlook.frame;
  const table = (team: number): HTMLElement => {
    const members = seats.filter((seat) => seat.team === team).sort((a, b) => b.kills - a.kills || a.deaths - b.deaths);
    const heading =
      team === 0 ? words.teams[0] : `${words.teams[team]}  ${team === 1 ? match.scoreOne : match.scoreTwo}`;
    const head = element(
      "tr",
      {},
      element("th", {}, heading),
      ...Object.values(words.columns).map((column) => element("td", {}, column)),
    );
    return element(
      "table",
      { class: `side${team}` },
      element("thead", {}, head),
      element("tbody", {}, ...members.map((seat) => row(desk, outlook, seat))),
    );
  };
  return [element("div.tables", {}, table(1), table(2), seats.some(({ team }) => team === 0) && table(0))];
}

function keyOf(desk: Desk, { frame: { seats, match } }: Outlook): string {
  return JSON.stringify([seats, match.scoreOne, match.scoreTwo, [...desk.muted]]);
}

export function scoresSheet(desk: Desk, outlook: Outlook): Sheet {
  const { match, world } = outlook.frame;
  if (match.phase === "over") return endSheet(desk, outlook);
  return {
    name: "scores",
    title: `${words.modes[match.mode]} · ${mapName(world.name)}`,
    key: keyOf(desk, outlook),
    build: () => [...tables(desk, outlook), recordingOffer(outlook.frame) ?? []].flat(),
  };
}

function endSheet(desk: Desk, outlook: Outlook): Sheet {
  const seconds = secondsLeft(outlook, outlook.frame.match.endTick);
  const ready = outlook.seat?.ready === true;
  setText(rematchLabel, `${ready ? words.waiting : words.rematch} · ${seconds}`);
  return {
    name: "end",
    uninvited: true,
    title: verdict(outlook),
    key: `end ${keyOf(desk, outlook)}`,
    build: () => [
      ...tables(desk, outlook),
      element(
        "footer.ending",
        {},
        recordingOffer(outlook.frame),
        button("primary", () => desk.send("rematch"), rematchLabel),
        button("", () => desk.open(inviteSheet), words.invite),
      ),
    ],
  };
}
