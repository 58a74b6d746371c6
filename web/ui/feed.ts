import type { GameEvent } from "../../protocol/wire/schema";
import type { Shooter } from "../../game/shared/schema";
import { element } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { nameOf, silhouette } from "./parts";

const MAX_LINES = 4;
const SHOWN_MS = 5000;

/** Who got whom. */
export class Feed {
  readonly root = element("div.feed");

  add({ killer, victim, weapon }: GameEvent<Shooter, "kill">, outlook: Outlook): void {
    const own = [killer, victim].includes(outlook.frame.seatId);
    const line = element(
      "p",
      { class: own ? "own" : "" },
      killer !== 0 && nameOf(outlook.seatOf(killer)),
      silhouette(weapon),
      nameOf(outlook.seatOf(victim)),
    );
    this.root.append(line);
    if (this.root.childElementCount > MAX_LINES) this.root.firstElementChild?.remove();
    setTimeout(() => line.remove(), SHOWN_MS);
  }
}
