// What the names, classes and properties that people give to things mean.
import type { Mark } from "../../game/shared/playable";
import { isFields, isTrue, listAt, textAt, type Fields } from "./fields";
import { fail, quote } from "./problems";

export type Role = "wall" | "crate" | "tank" | "indoor" | "floor" | "spawn" | "site" | "decor";

/** The character of our own format for each role that is scenery. */
export const SQUARES: Partial<Record<Role, string>> = { wall: "#", crate: "X", tank: "O", indoor: ",", floor: "." };

const AMBER = "amber|orange|red|attack(?:ers?)?|t|terrorists?|橙队?|进攻方?";
const BLUE = "blue|defen[cs]e|defend(?:ers?)?|ct|counterterrorists?|蓝队?|防守方?";
const TEAM = `(?:team)?(?:${AMBER}|${BLUE}|\\d+|[ab])?(?:team)?`;
const SPAWN = "(?:player)?(?:spawn|start)s?(?:points?|areas?|zones?)?|出生点";
const SITE = "(?:bomb)?sites?|包点|炸弹点|爆破点";

const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})\\d*$`);
const ROLES: readonly [Role, RegExp][] = [
  ["wall", whole("walls?|collisions?|colliders?|solids?|obstacles?|墙[壁体]?|碰撞")],
  ["crate", whole("crates?|box(?:es)?|箱子")],
  ["tank", whole("tanks?|barrels?|油罐")],
  ["indoor", whole("indoors?|室内")],
  ["floor", whole("floors?|grounds?|backgrounds?|地面|地板")],
  ["decor", whole("deco|decors?|decorations?|decals?|shadows?|notes?|ignored?|装饰")],
  ["spawn", whole(`${TEAM}(?:${SPAWN})${TEAM}`)],
  ["site", whole(`[a-z]?(?:${SITE})[a-z]?`)],
];
const [IS_AMBER, IS_BLUE] = [AMBER, BLUE].map(whole);
const NOT_TEAM = new RegExp(`${SPAWN}|team`, "g");
const TEAM_NUMBER = new RegExp(`team(\\d+|[ab](?=$|\\d|${SPAWN}))`);
const NOT_LETTER = new RegExp(SITE);
/** Longer than any word that means something. */
const MAX_KEY = 60;

/** Letter case, spaces, punctuation and full-width forms make no difference. */
export function keyOf(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "")
    .slice(0, MAX_KEY);
}

/** By key. Before Tiled 1.2, JSON had them as one object. */
export function propertiesOf(fields: Fields): Map<string, Fields> {
  const { properties } = fields;
  const list = isFields(properties)
    ? Object.entries(properties).map(([name, value]) => ({ name, value }))
    : listAt(fields, "properties");
  return new Map(list.map((property) => [keyOf(textAt(property, "name")), property]));
}

/** What a tile, an object, a template or a layer says of itself. */
export interface Label {
  readonly name: string;
  readonly className: string;
  /** Of the class and the name. */
  readonly keys: readonly string[];
  readonly roleByClass: Role | undefined;
  /** By its properties, if it has any that say. */
  readonly isSolid: boolean | undefined;
  readonly roleByName: Role | undefined;
  /** The properties of these names. */
  readonly team: Setting | undefined;
  readonly site: Setting | undefined;
}

interface Setting {
  readonly text: string;
  readonly key: string;
}

const roleOfKey = (key: string): Role | undefined => ROLES.find(([, pattern]) => pattern.test(key))?.[0];

/** The class of a tile or an object is its `type`, except in Tiled 1.9. A layer's `type` is something else. */
export function labelOf(fields: Fields, typeIsClass: boolean): Label {
  const name = textAt(fields, "name");
  const className = textAt(fields, "class") || (typeIsClass ? textAt(fields, "type") : "");
  const keys = [keyOf(className), keyOf(name)];
  const properties = propertiesOf(fields);
  const said = ["solid", "collides", "collision", "wall"].filter((key) => properties.has(key));
  const isSolid = said.length > 0 ? said.some((key) => isTrue(properties.get(key)?.value)) : undefined;
  const [team, site] = ["team", "site"].map((key) => {
    const text = textAt(properties.get(key) ?? {}, "value").trim();
    return text === "" ? undefined : { text, key: keyOf(text) };
  });
  return {
    name,
    className,
    keys,
    roleByClass: roleOfKey(keys[0]),
    isSolid,
    roleByName: roleOfKey(keys[1]),
    team,
    site,
  };
}

/** By the classes and properties of one thing: an object, its template, its tile. A property can be overridden. */
export function declaredRole(labels: readonly Label[]): Role | undefined {
  const deciding = labels.find(({ isSolid }) => isSolid !== undefined);
  const label = labels.find((label) => label.roleByClass ?? (label === deciding && label.isSolid));
  return label && (label.roleByClass ?? "wall");
}

/** A class or a property counts for more than a name. */
export function roleOf(labels: readonly Label[]): Role | undefined {
  return declaredRole(labels) ?? labels.find(({ roleByName }) => roleByName)?.roleByName;
}

const teamByWord = (key: string): Mark | undefined => (IS_AMBER.test(key) ? "1" : IS_BLUE.test(key) ? "2" : undefined);
const teamByNumber = (key: string): Mark | undefined =>
  /^[1a]$/.test(key) ? "1" : /^[2b]$/.test(key) ? "2" : undefined;

/**
 * `labels` run from the object outwards to its groups. A number may only count the spawns ("spawn 2"), so it is the
 * last resort, unless it follows the word "team".
 */
export function teamOf(labels: readonly Label[]): Mark {
  const given = labels.find(({ team }) => team)?.team;
  if (given) {
    const key = given.key.replace(NOT_TEAM, "");
    return (/\d/.test(key) ? undefined : teamByWord(key)) ?? teamByNumber(key) ?? fail("badTeam", quote(given.text));
  }
  // "T2" may be the second team, or the second of the terrorists.
  const keys = labels.flatMap(({ keys }) => keys).filter((key) => !/^(spawn)?t\d/.test(key));
  const teams = [
    ...keys.map((key) => teamByWord(key.replace(NOT_TEAM, "")) ?? teamByNumber(TEAM_NUMBER.exec(key)?.[1] ?? "")),
    ...keys.map((key) => teamByNumber(key.replace(NOT_TEAM, ""))),
  ];
  return teams.find((team) => team) ?? fail("noTeam");
}

/** `undefined` for a site that has no letter. A layer gives one as "Site B", but not as "B1". */
export function letterOf(own: readonly Label[], layers: readonly Label[]): Mark | undefined {
  const labels = [...own, ...layers.filter((label) => label.site || roleOf([label]) === "site")];
  const named = labels.flatMap(({ className, name, keys }) =>
    [className, name].map((text, i) => ({ text, key: keys[i] })),
  );
  const given =
    labels.find(({ site }) => site)?.site ?? named.find(({ key }) => /^[a-z]\d*$/.test(key.replace(NOT_LETTER, "")));
  if (!given) return undefined;
  const letter = /^[ab](?=\d*$)/.exec(given.key.replace(NOT_LETTER, ""))?.[0];
  return letter ? (letter.toUpperCase() as Mark) : fail("badSite", quote(given.text));
}
