import { expect, test } from "vitest";
import { Lobby } from "../../../party/lobby/lobby";

function newLobby() {
  let made = 0;
  const lobby = new Lobby(10, () => `room-${++made}`);
  const report = (code, players, nowMs) => lobby.report({ code, players, capacity: 10, details: {} }, nowMs);
  const crowd = (size, nowMs) => {
    const sent = {};
    for (let i = 0; i < size; i++) {
      const code = lobby.quickPlay(nowMs);
      sent[code] = (sent[code] ?? 0) + 1;
    }
    return sent;
  };
  return { lobby, report, crowd };
}

test("a crowd that arrives before any room has reported fills rooms one after another", () => {
  expect(newLobby().crowd(25, 0)).toEqual({ "room-1": 10, "room-2": 10, "room-3": 5 });
});

test("the fullest room with space is filled first", () => {
  const { report, crowd } = newLobby();
  report("quiet", 2, 0);
  report("busy", 8, 0);
  report("full", 10, 0);
  expect(crowd(11, 0)).toEqual({ busy: 2, quiet: 8, "room-1": 1 });
});

test("someone who has arrived is counted once, and one who is still on the way is not forgotten", () => {
  const { report, crowd } = newLobby();
  crowd(6, 0);
  report("room-1", 4, 100);
  expect(crowd(5, 200)).toEqual({ "room-1": 4, "room-2": 1 });
});

test("a seat that was promised and never taken is offered again", () => {
  const { report, crowd } = newLobby();
  report("game", 9, 0);
  expect(crowd(1, 0)).toEqual({ game: 1 });
  report("game", 9, 10_000);
  expect(crowd(1, 10_001)).toEqual({ game: 1 });
});

test("a room that stops reporting leaves the list and gets nobody", () => {
  const { lobby, report, crowd } = newLobby();
  report("gone", 5, 0);
  expect(lobby.list(15_000).map(({ code }) => code)).toEqual(["gone"]);
  expect(lobby.list(15_001)).toEqual([]);
  expect(crowd(1, 15_001)).toEqual({ "room-1": 1 });
});

test("the list puts rooms with space first, and leaves out those that nobody has reached", () => {
  const { lobby, report, crowd } = newLobby();
  crowd(10, 0);
  for (const [code, players] of Object.entries({ full: 10, quiet: 1, busy: 7 })) report(code, players, 0);
  expect(lobby.list(0).map(({ code }) => code)).toEqual(["busy", "quiet", "full"]);
});
