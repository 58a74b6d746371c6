import { ESLint } from "eslint";
import typescript from "typescript-eslint";
import { expect, test } from "vitest";

// The design's rules need no types, and building them would take most of a minute.
const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked });

async function isRejected(folder, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `${folder}/sample.ts` });
  expect(messages.filter(({ ruleId }) => ruleId === null)).toEqual([]);
  return messages.some(({ ruleId }) => /no-(restricted|eval|new-func)/.test(ruleId));
}

async function rejected(folders, codes) {
  const found = [];
  for (const folder of folders) {
    for (const code of codes(folder)) if (await isRejected(folder, code)) found.push(`${folder}: ${code}`);
  }
  return found;
}

const all = (folders, codes) => folders.flatMap((folder) => codes(folder).map((code) => `${folder}: ${code}`));
const importing =
  (...paths) =>
  () =>
    paths.flatMap((path) => [`import "${path}";`, `export * from "${path}";`, `void import("${path}");`]);
const writing =
  (...codes) =>
  () =>
    codes;

const PURE_ENGINE = ["protocol/wire", "party/room", "web/client"];
const ENGINE = [...PURE_ENGINE, "party/hosts", "party/lobby", "web/net", "web/kit"];
const GAME = ["game/shared", "game/rules"];
const PURE = [...PURE_ENGINE, ...GAME];
const PARTY = ["party/room", "party/hosts", "party/lobby"];
const WEB = ["web/client", "web/net", "web/kit", "web/scene"];

test.each([
  ["the engine importing the game", ENGINE, importing("../../game/shared/schema")],
  [
    "the engine importing the shooter's page",
    ["web/client", "web/net", "web/kit"],
    importing("../scene/world", "pixi.js"),
  ],
  [
    "the protocol or the game importing either end",
    ["protocol/wire", ...GAME],
    importing("../../party/a", "../../web/a"),
  ],
  ["the game importing a package or an example", GAME, importing("cbor-x/index-no-eval", "../../examples/a")],
  ["the server importing the page", PARTY, importing("../../web/client/client")],
  ["the server's entry importing the page", ["party"], importing("../web/client/client")],
  ["the page importing the server or the rules", WEB, importing("../../party/room/room", "../../game/rules/rules")],
  ["the page's entry importing the server or the rules", ["web"], importing("../party/worker", "../game/rules/rules")],
  ["shared code importing the rules", ["game/shared"], importing("../rules/rules")],
  ["a room importing its host", ["party/room"], importing("../hosts/host")],
  ["a client importing its socket", ["web/client"], importing("../net/live", "../net/dial", "../net/in-worker")],
  ["the product importing its tools", [...ENGINE, ...GAME, "web/scene"], importing("../../tools/a", "../../test/a")],
  ["pure code importing a platform", PURE, importing("node:fs", "partyserver")],
  [
    "a clock or timer in pure code",
    PURE,
    writing("Date.now();", "performance.now();", "setTimeout(f);", "globalThis.Date;"),
  ],
  [
    "I/O in pure code",
    PURE,
    writing("new WebSocket(a);", "fetch(a);", "document.body;", "postMessage(a);", "indexedDB;"),
  ],
  [
    "chance in pure code",
    PURE,
    writing("Math.random();", 'Math["random"]();', "const { random } = Math;", "crypto.subtle;"),
  ],
  [
    "inexact maths in pure code",
    PURE,
    writing("Math.sin(a);", "Math.atan2(a, b);", "Math.hypot(a);", "a ** b;", "a **= b;"),
  ],
  ["shooter vocabulary in the engine", ENGINE, writing("let maxAmmo;", "class A { #weapon; }")],
  ["code or markup made from text", ["web/scene"], writing("eval(a);", "new Function(a);", "a.innerHTML = b;")],
])("the linter rejects %s", async (_, folders, codes) => {
  expect(await rejected(folders, codes)).toEqual(all(folders, codes));
});

test.each([
  ["the protocol everywhere", [...ENGINE, ...GAME, "web/scene"], importing("../../protocol/game")],
  ["the game's shared half in the page", ["web/scene"], importing("../../game/shared/game", "pixi.js")],
  ["the rules in the server's entry", ["party"], importing("../game/rules/rules")],
  ["a client's messages to its socket", ["web/client"], importing("../net/messages")],
  ["both ends in a tool", ["tools/virtual"], importing("../../party/room/room", "../../web/client/client")],
  ["exact maths in pure code", PURE, writing("Math.sqrt(Math.round(a * b));")],
  ["a clock at the edges", ["party/hosts", "web/net"], writing("setTimeout(f, Date.now());")],
])("the linter allows %s", async (_, folders, codes) => {
  expect(await rejected(folders, codes)).toEqual([]);
});
