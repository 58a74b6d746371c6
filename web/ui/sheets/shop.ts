import { owns, priceOf, PRIMARIES, WARES, type Ware } from "../../../game/shared/shop";
import { element } from "../../kit/dom";
import type { Outlook } from "../../scene/outlook";
import type { Sheet } from "../panel";
import { button, silhouette } from "../parts";
import { words } from "../words";
import type { Desk } from "./desk";

export function shopSheet(desk: Desk, { frame: { self, match }, seat }: Outlook): Sheet {
  const free = match.mode === "deathmatch";
  const money = seat?.money ?? 0;
  const wares: readonly Ware[] = free ? PRIMARIES : WARES;
  const owned = wares.map((ware) => (free ? seat?.loadout === ware : self !== undefined && owns(self, ware)));
  const tile = (ware: Ware, index: number): HTMLElement => {
    const price = owned[index] ? words.owned : free ? "" : `$${priceOf(ware)}`;
    const made = button(
      "ware",
      () => desk.send(`buy ${ware}`),
      silhouette(ware),
      element("span", {}, words.wares[ware]),
      element("b", {}, price),
    );
    made.ariaPressed = String(owned[index]);
    made.disabled = !free && (owned[index] || priceOf(ware) > money);
    return made;
  };
  return {
    name: "shop",
    title: free ? words.loadout : `${words.buy} · $${money}`,
    key: JSON.stringify([owned, money]),
    build: () => [
      element("div.wares", {}, ...wares.map(tile)),
      free ? element("p", {}, words.loadoutHelp) : button("", () => desk.close(), words.resume),
    ],
  };
}
