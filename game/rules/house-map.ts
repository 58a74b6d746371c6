import type { MapData } from "../shared/map";
import { MAPS } from "../shared/maps";
import { shooterRules } from "./rules";

/** The shooter on a server that has a map of its own. Every new room plays it, unless its link names another. */
export function rulesWithHouseMap(map: MapData): typeof shooterRules {
  return {
    ...shooterRules,
    setup(given) {
      const name = given.public === "1" ? "" : (given.map ?? "").trim().toLowerCase();
      const isHouse = name === "" || (name === map.name.toLowerCase() && !Object.hasOwn(MAPS, name));
      return isHouse ? { ...shooterRules.setup({ ...given, map: "" }), world: map } : shooterRules.setup(given);
    },
  };
}
