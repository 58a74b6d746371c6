import { weaponIn } from "../../game/shared/handling";
import type { Player } from "../../game/shared/schema";
import { PRIMARIES } from "../../game/shared/shop";
import { WEAPONS, type Slot, type WeaponName } from "../../game/shared/weapons";
import type { Controls } from "../input/controls";
import { SLOTS } from "../input/intent";
import { element, setHidden, setText } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { button, glyph, silhouette } from "./parts";
import { words } from "./words";

/** One weapon's button. A press draws the weapon, or reloads it if it is in hand. */
class Holster {
  readonly root: HTMLButtonElement;
  readonly #count = element("b");
  #weapon: WeaponName | undefined;

  constructor(
    private readonly slot: Slot,
    controls: Controls,
  ) {
    this.root = button(`slot ${slot}Slot`, () =>
      controls.tap(this.root.ariaPressed === "true" ? { reload: true } : { select: slot }),
    );
  }

  update(self: Player): void {
    const { root, slot } = this;
    const weapon = weaponIn(self, slot);
    setHidden(root, !weapon);
    if (!weapon) return;
    if (weapon !== this.#weapon) {
      root.replaceChildren(
        element("kbd", {}, String(SLOTS.indexOf(slot) + 1)),
        silhouette(weapon),
        this.#count,
        glyph("reload"),
      );
      root.ariaLabel = words.wares[weapon];
      this.#weapon = weapon;
    }
    const { magazine, reloadTicks } = WEAPONS[weapon];
    const held = weapon === self.weapon;
    const ammo = slot === "primary" ? self.primaryAmmo : self.secondaryAmmo;
    if (root.ariaPressed !== String(held)) root.ariaPressed = String(held);
    setText(this.#count, magazine > 0 ? String(ammo) : "");
    root.classList.toggle("spent", held && ammo < magazine);
    root.classList.toggle("low", ammo <= magazine / 4);
    root.style.setProperty(
      "--reloaded",
      held && self.reloading ? `${Math.round(100 - (100 * self.reloadTicks) / reloadTicks)}%` : "0%",
    );
  }
}

/** The weapons that the player carries; or, while they wait to respawn, those that they may come back with. */
export class Belt {
  readonly #holsters: Holster[];
  readonly #carried: HTMLElement;
  readonly #loadouts: HTMLElement;
  readonly root: HTMLElement;

  constructor(controls: Controls, send: (text: string) => void) {
    this.#holsters = SLOTS.map((slot) => new Holster(slot, controls));
    this.#carried = element("div", { hidden: true }, ...this.#holsters.map(({ root }) => root));
    const loadouts = PRIMARIES.map((name) =>
      button("slot loadout", () => send(`buy ${name}`), silhouette(name), words.wares[name]),
    );
    this.#loadouts = element("div", { hidden: true }, ...loadouts);
    this.root = element("div.belt", {}, this.#carried, this.#loadouts);
  }

  update({ frame: { self, match }, seat }: Outlook): void {
    setHidden(this.#carried, !self?.alive);
    setHidden(this.#loadouts, !self || self.alive || match.mode !== "deathmatch");
    if (self?.alive) for (const holster of this.#holsters) holster.update(self);
    else
      PRIMARIES.forEach((name, index) => (this.#loadouts.children[index].ariaPressed = String(seat?.loadout === name)));
  }
}
