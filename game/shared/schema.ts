import { field } from "../../protocol/wire/field";
import { defineSchema, type Avatar, type GameEvent, type Input, type KnownEntity } from "../../protocol/wire/schema";
import { GRENADES, MAX_HEAT, TICK_RATE, WEAPON_NAMES } from "./weapons";

export const MAX_MAP_METRES = 128;
export const MAX_PLAYERS = 64;
export const MAX_NAME_CHARACTERS = 16;
export const MAX_CHAT_CHARACTERS = 120;
export const MAX_CHAT_BYTES = 480;
export const MAX_MONEY = 12_000;
/** Quick phrases travel by name, so that each reader gets them in their own language. */
export const PHRASES = ["go", "help", "enemy", "siteA", "siteB", "thanks", "nice", "again"] as const;
export const SKILLS = ["easy", "normal", "hard"] as const;
export type Skill = (typeof SKILLS)[number];
export const MODES = ["deathmatch", "bomb"] as const;
const REPLIES = [
  "unknown",
  "usage",
  "tooFast",
  "hostOnly",
  "refused",
  "noSuchPlayer",
  "teamQueued",
  "teamAssigned",
  "teamTooSoon",
  "teamFull",
  "cannotBuy",
  "cannotAfford",
  "alreadyOwned",
  "help",
] as const;
export type Reply = (typeof REPLIES)[number];
export type ModeName = (typeof MODES)[number];

const { int, real, angle, flag, choice, text, team, owner } = field;
const seatId = int(0, 127);
const weapon = choice(WEAPON_NAMES);
const place = real(0, MAX_MAP_METRES, 8);
const tick = int(0, 1 << 28);
const coarseDirection = angle(4);

export const schema = defineSchema({
  tickRate: TICK_RATE,
  // One step of velocity covers one step of position in a tick, so steady motion is guessed exactly and costs a bit.
  motion: { position: real(0, MAX_MAP_METRES, 480), velocity: real(-24, 24, 8), rotation: angle(8) },
  input: {
    aim: angle(12),
    moveX: real(-1, 1, 15),
    moveY: real(-1, 1, 15),
    fire: flag(),
    walk: flag(),
    reload: flag(),
    /** Picks up, plants or defuses. */
    use: flag(),
    scope: flag(),
    select: choice(["none", "primary", "secondary", "knife", ...GRENADES]),
    /** How far a grenade is thrown, as a share of the longest throw. */
    reach: real(0, 1, 31),
  },
  avatar: "player",
  entities: {
    player: {
      // The fields that change most often come first, where a change is cheapest to name.
      cooldownTicks: owner(int(0, 127)),
      heat: owner(int(0, MAX_HEAT)),
      primaryAmmo: owner(int(0, 63)),
      reloadTicks: owner(int(0, 255)),
      triggerHeld: owner(flag()),
      hp: team(int(0, 100)),
      alive: flag(),
      team: int(0, 2),
      weapon,
      reloading: flag(),
      shielded: flag(),
      /** How far the planting or defusing has come. */
      progress: real(0, 1, 600),
      shieldTicks: owner(int(0, 255)),
      freezeTicks: owner(int(0, 1023)),
      blindTicks: team(int(0, 255)),
      /** How far a scope has shifted the circle of sight. */
      gazeX: team(real(-8, 8, 32)),
      gazeY: team(real(-8, 8, 32)),
      using: owner(flag()),
      armour: owner(int(0, 100)),
      primary: owner(choice(["none", ...WEAPON_NAMES])),
      secondaryAmmo: owner(int(0, 63)),
      frag: owner(int(0, 3)),
      smoke: owner(int(0, 3)),
      flash: owner(int(0, 3)),
      hasBomb: team(flag()),
    },
    grenade: { fuseTicks: int(0, 127), kind: choice(GRENADES) },
    smoke: { endTick: tick },
    /** A weapon on the floor. Nobody owns it, so nobody is sent what is in it or when it fell. */
    item: { weapon, ammo: owner(int(0, 63)), droppedTick: owner(tick) },
    bomb: { planted: flag() },
  },
  events: {
    /** One pellet of someone who is known. `metres` stops at a victim only if the victim is known too. */
    shot: { fields: { shooter: seatId, angle: angle(10), metres: real(0, 31, 4), flesh: flag() } },
    /** To the shooter. */
    hit: { fields: { damage: int(0, 127), fatal: flag() } },
    /** To the victim. */
    hurt: { fields: { direction: coarseDirection } },
    /** From something that is not known. */
    sound: {
      fields: {
        kind: choice(["step", "shot", "blast", "beep"]),
        direction: coarseDirection,
        distance: choice(["near", "middle", "far"]),
      },
    },
    blast: { fields: { kind: choice([...GRENADES, "bomb"]), x: place, y: place } },
    kill: { reliable: true, fields: { killer: seatId, victim: seatId, weapon: choice([...WEAPON_NAMES, "bomb"]) } },
    chat: {
      reliable: true,
      fields: {
        from: seatId,
        name: text(64),
        text: text(MAX_CHAT_BYTES),
        phrase: flag(),
        teamOnly: flag(),
        dead: flag(),
      },
    },
    /** The room's answer to a command string. The page puts it into words. */
    reply: { reliable: true, fields: { code: choice(REPLIES), detail: text(200) } },
  },
  match: {
    mode: choice(MODES),
    /** A deathmatch is only ever live or over. */
    phase: choice(["live", "freeze", "planted", "roundOver", "over"]),
    /** When the phase's clock runs out. */
    endTick: tick,
    scoreOne: int(0, 1023),
    scoreTwo: int(0, 1023),
    scoreLimit: int(0, 1023),
    round: int(0, 63),
    /** Who won the round or match that has just ended (0 for a draw), and how. */
    winner: int(0, 2),
    reason: choice(["time", "score", "elimination", "exploded", "defused"]),
    site: choice(["none", "A", "B"]),
    buyEndTick: tick,
    public: flag(),
    /** How many bots the room asks for, or -1 to fill it; and how well they play. */
    bots: int(-1, MAX_PLAYERS),
    skill: choice(SKILLS),
    /** The seat that may restart, kick and change the map. Nobody in a public room. */
    host: seatId,
    /** The key to the recording of the match that is over. */
    recording: text(32),
  },
  seat: {
    kills: int(0, 1023),
    deaths: int(0, 1023),
    /** As the kill feed tells it. */
    alive: flag(),
    /** Has asked for a rematch. */
    ready: flag(),
    money: team(int(0, MAX_MONEY)),
    /** Where the attackers' bomb lies, if it has been dropped; otherwise 0. */
    bombX: team(place),
    bombY: team(place),
    respawnTick: owner(tick),
    /** The seat whose eyes it has while it is dead or a spectator. */
    watching: owner(seatId),
    /** How far behind the room its snapshots are. */
    behindTicks: owner(int(0, 1023)),
    /** The team that it will move to, or -1. Team 0 is the spectators. */
    nextTeam: owner(int(-1, 2)),
    /** The weapon that it starts each life of a deathmatch with. */
    loadout: owner(choice(["rifle", ...WEAPON_NAMES.filter((name) => name !== "rifle")])),
  },
});

export type Shooter = typeof schema;
export type Player = Avatar<Shooter>;
export type KnownPlayer = KnownEntity<Shooter, "player">;
export type ShooterInput = Input<Shooter>;
export type ShooterEvent = GameEvent<Shooter>;
