import { owns, priceOf, type Ware } from "../../shared/shop";
import { GRENADES } from "../../shared/weapons";
import { anyOf, chance, type Thought } from "./thought";

/** A weapon that is named more often is chosen more often. */
const LOADOUTS: readonly Ware[] = ["rifle", "rifle", "rifle", "smg", "smg", "shotgun"];
const SNIPER_CHANCE = 0.2;
const GRENADE_CHANCE = 0.5;

/** Chooses this life's weapon in a deathmatch. In a bomb round it buys the best that leaves money for armour. */
export function shop(thought: Thought): void {
  const { self, senses, talent } = thought;
  const dream: Ware[] = talent.snipes && chance(thought, SNIPER_CHANCE) ? ["sniper"] : [];
  if (senses.match.mode === "deathmatch") {
    const weapon = dream.at(0) ?? anyOf(thought, LOADOUTS);
    if (weapon !== self.primary) senses.send(`buy ${weapon}`);
    return;
  }
  let { money } = senses.seat;
  const buy = (ware: Ware, sparing = 0): boolean => {
    if (owns(self, ware) || money < priceOf(ware) + sparing) return false;
    money -= priceOf(ware);
    senses.send(`buy ${ware}`);
    return true;
  };
  const weapons: Ware[] = [...dream, "rifle", anyOf(thought, ["smg", "smg", "shotgun"] as const), "smg"];
  if (self.primary === "none") weapons.some((weapon) => buy(weapon, self.armour > 0 ? 0 : priceOf("armour")));
  buy("armour");
  for (const grenade of GRENADES) if (chance(thought, GRENADE_CHANCE)) buy(grenade);
}
