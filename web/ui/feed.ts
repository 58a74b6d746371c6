import type { GameEvent } from "../../protocol/wire/schema";
import type { Shooter } from "../../game/shared/schema";
import { element } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { nameOf, silhouette } from "./parts";

const MAX_LINES = 4;
const SHOWN_MS = 5000;

/** It stands out if `seatId` had a part in it. */
export function feedLine(
  { killer, victim, weapon }: GameEvent<Shooter, "kill">,
  outlook: Outlook,
  seatId: number,
): HTMLElement {
  return element(
    "p",
    { class: seatId !== 0 && [killer, victim].includes(seatId) ? "own" : "" },
    killer !== 0 && nameOf(outlook.seatOf(killer)),
    silhouette(weapon),
    nameOf(outlook.seatOf(victim)),
  );
}

/** Who got whom. */
export class Feed {
  readonly root = element("div.feed");

  add(kill: GameEvent<Shooter, "kill">, outlook: Outlook): void {
    const line = feedLine(kill, outlook, outlook.frame.seatId);
    this.root.append(line);
    if (this.root.childElementCount > MAX_LINES) this.root.firstElementChild?.remove();
    setTimeout(() => line.remove(), SHOWN_MS);
  }
}
