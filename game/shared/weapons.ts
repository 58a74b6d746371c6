export const TICK_RATE = 60;

export type Slot = "primary" | "secondary" | "knife" | "frag" | "smoke" | "flash";

export interface Weapon {
  readonly slot: Slot;
  /** An automatic weapon fires while the trigger is held; any other once for each press. */
  readonly automatic: boolean;
  /** For each pellet, before armour and range. */
  readonly damage: number;
  readonly pellets: number;
  /** The share of the damage that is left at the end of the range, and the share that goes through armour. */
  readonly falloff: number;
  readonly piercing: number;
  /** No gun reaches more than a metre past its holder's sight, or strays would hit players who are on no screen. */
  readonly rangeMetres: number;
  readonly cooldownTicks: number;
  /** 0 for what is never reloaded. Spare magazines never run out. */
  readonly magazine: number;
  readonly reloadTicks: number;
  /** Half-angles of the cone, in radians: at rest, and what running and a full heat each add. */
  readonly spread: { readonly rest: number; readonly running: number; readonly heat: number };
  /** Out of `MAX_HEAT`. One is lost each tick. */
  readonly heatPerShot: number;
  /** In m/s, while it is held. */
  readonly speed: number;
  /** How far a scope shifts the circle of sight. */
  readonly scopeMetres: number;
  readonly price: number;
  readonly killReward: number;
}

export const MAX_HEAT = 60;

const BASE = {
  automatic: false,
  damage: 0,
  pellets: 1,
  falloff: 1,
  piercing: 1,
  rangeMetres: 0,
  cooldownTicks: 30,
  magazine: 0,
  reloadTicks: 0,
  spread: { rest: 0, running: 0, heat: 0 },
  heatPerShot: 0,
  speed: 5.5,
  scopeMetres: 0,
  price: 0,
  killReward: 300,
};

// prettier-ignore
const TABLE = {
  knife:   { ...BASE, slot: "knife", automatic: true, damage: 55, piercing: 0.9, rangeMetres: 1.3, cooldownTicks: 26, speed: 6, killReward: 1200 },
  pistol:  { ...BASE, slot: "secondary", damage: 26, falloff: 0.71, piercing: 0.6, rangeMetres: 13, cooldownTicks: 10, magazine: 12, reloadTicks: 80,
             spread: { rest: 0.012, running: 0.03, heat: 0.09 }, heatPerShot: 20, speed: 5.75, price: 200 },
  smg:     { ...BASE, slot: "primary", automatic: true, damage: 15, falloff: 0.59, piercing: 0.62, rangeMetres: 13, cooldownTicks: 5, magazine: 32, reloadTicks: 100,
             spread: { rest: 0.035, running: 0.02, heat: 0.06 }, heatPerShot: 8, speed: 5.75, price: 1200, killReward: 600 },
  shotgun: { ...BASE, slot: "primary", damage: 16, pellets: 8, falloff: 0.3, piercing: 0.65, rangeMetres: 10, cooldownTicks: 48, magazine: 6, reloadTicks: 130,
             spread: { rest: 0.13, running: 0.02, heat: 0.02 }, heatPerShot: 55, speed: 5.5, price: 1500, killReward: 900 },
  rifle:   { ...BASE, slot: "primary", automatic: true, damage: 23, falloff: 0.89, piercing: 0.8, rangeMetres: 13, cooldownTicks: 7, magazine: 30, reloadTicks: 120,
             spread: { rest: 0.008, running: 0.055, heat: 0.075 }, heatPerShot: 14, speed: 5.25, price: 2700 },
  sniper:  { ...BASE, slot: "primary", damage: 110, piercing: 0.95, rangeMetres: 19, cooldownTicks: 80, magazine: 5, reloadTicks: 160,
             spread: { rest: 0.002, running: 0.2, heat: 0.05 }, heatPerShot: 60, speed: 4.75, scopeMetres: 6, price: 4500, killReward: 100 },
  frag:    { ...BASE, slot: "frag", damage: 110, piercing: 0.6, rangeMetres: 4.5, price: 300 },
  smoke:   { ...BASE, slot: "smoke", rangeMetres: 3, price: 300 },
  flash:   { ...BASE, slot: "flash", rangeMetres: 11, price: 200 },
} satisfies Record<string, Weapon>;

export type WeaponName = keyof typeof TABLE;
/** A grenade's range is the radius of what it does. */
export const WEAPONS: Readonly<Record<WeaponName, Weapon>> = TABLE;
export const WEAPON_NAMES = Object.keys(TABLE) as WeaponName[];

export const GRENADES = ["frag", "smoke", "flash"] as const;
export type GrenadeName = (typeof GRENADES)[number];

export function isGrenade(name: string): name is GrenadeName {
  return (GRENADES as readonly string[]).includes(name);
}
