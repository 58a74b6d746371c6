import { expect, test } from "vitest";
import { canSee } from "../../game/shared/vision";
import { Film, OtherGameError } from "../../web/replay/film";
import { Playback } from "../../web/replay/playback";
import { outlookOn } from "../../web/replay/vantage";
import { FIXTURE, recordUnderOtherSchema } from "../support/old-recordings";

const film = new Film(FIXTURE);
const playersIn = (entities) => [...entities].filter(({ type }) => type === "player");
const idsOf = (entities) => playersIn(entities).map(({ id }) => id);

test("the free camera shows everyone, and a point of view the team and the enemies in true sight", () => {
  const counts = { seen: 0, hidden: 0 };
  for (let time = 10; time < 1800; time += 37) {
    const picture = film.at(time);
    expect(idsOf(outlookOn(picture, 0, []).shown)).toEqual([1, 2, 3, 4, 5, 6]);
    const { eye, shown } = outlookOn(picture, 3, []);
    const smokes = picture.entities.filter(({ type }) => type === "smoke");
    for (const player of playersIn(picture.entities)) {
      const isKnown = player.team === eye.team || canSee(picture.world, smokes, eye, player);
      expect([eye.id, shown.has(player)]).toEqual([3, isKnown]);
      if (player.team !== eye.team) counts[isKnown ? "seen" : "hidden"]++;
    }
  }
  expect(Math.min(counts.seen, counts.hidden)).toBeGreaterThan(5);
});

test("a player's own hit markers show from their point of view alone", () => {
  const { tick, event } = film.kills[0];
  const hitsFor = (seatId) =>
    outlookOn(film.at(tick), seatId, film.between(tick - 1, tick)).frame.events.filter(({ type }) => type === "hit");
  expect([hitsFor(event.killer), hitsFor(0)]).toEqual([[expect.objectContaining({ fatal: true })], []]);
});

test("the dead of a bomb round have a teammate's eyes, and someone who is not there has none", () => {
  const { tick, event } = film.kills[0];
  const picture = film.at(tick + 10);
  const victim = outlookOn(picture, event.victim, []).eye;
  expect(victim).toMatchObject({ id: event.victim, alive: false });
  const inBomb = { ...picture, match: { ...picture.match, mode: "bomb" } };
  expect(outlookOn(inBomb, event.victim, []).eye).toMatchObject({ team: victim.team, alive: true });
  expect(outlookOn(picture, 40, []).eye).toBeUndefined();
});

test("each kill is marked with its killer's team", () => {
  const { seats } = film.at(0);
  const teamOf = (id) => seats.find((seat) => seat.id === id).team;
  expect(film.kills.map(({ team }) => team)).toEqual(film.kills.map(({ event }) => teamOf(event.killer)));
  expect(film.kills).toHaveLength(13);
});

test("a recording whose world is no map is refused as another game's", () => {
  expect(() => new Film(recordUnderOtherSchema(() => ({ metres: 500 })))).toThrow(OtherGameError);
});

test("playback runs at its speed, stands while paused or held, stops at the end and starts again", () => {
  const playback = new Playback({ firstTick: 100, lastTick: 700, tickRate: 60 });
  const after = (elapsedMs) => (playback.advance(elapsedMs), playback.time);
  expect([after(1000), after(1000)]).toEqual([100, 160]);
  playback.changeSpeed(1);
  expect(after(1000)).toBe(280);
  playback.isHeld = true;
  expect(after(1000)).toBe(280);
  playback.isHeld = false;
  playback.toggle();
  expect(after(1000)).toBe(280);
  playback.toggle();
  expect([after(60_000), playback.isOver]).toEqual([700, true]);
  playback.toggle();
  expect([after(500), after(500)]).toEqual([100, 160]);
});

test("a jump goes to three seconds before the next kill or the last", () => {
  const playback = new Playback({ firstTick: 0, lastTick: 2000, tickRate: 60 });
  const jump = (direction) => (playback.jump([100, 600, 1200], direction), playback.time);
  expect([1, 1, 1, -1, -1, -1].map(jump)).toEqual([420, 1020, 1020, 420, 0, 0]);
});
