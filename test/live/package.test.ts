// One install of the tarball serves all of these, and the tutorial's own commands and listings make it.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { version } from "../../package.json";
import { fingersOn, openPage, startBrowser } from "./support/browser";
import { USER_ENVIRONMENT } from "./support/environment";
import { startHost } from "./support/hosts";
import { join as joinShooter } from "./support/players";

const outer = mkdtempSync(join(tmpdir(), "sightline-package-"));
const game = join(outer, "sparks");
const blocks = Array.from(
  readFileSync("docs/tutorial.md", "utf8").matchAll(/^```(\w+) ?(.*)\n([^]*?)^```$/gm),
  ([, kind, file, text]) => ({ kind, file, text }),
);
const CLI = "node_modules/sightline/tools/sightline.js";

function shell(script, cwd) {
  const { status, stdout, stderr } = spawnSync("bash", ["-ec", script], {
    cwd,
    env: USER_ENVIRONMENT,
    encoding: "utf8",
    timeout: 200_000,
  });
  return { status, output: (stdout + stderr).trim() };
}

function succeed(script, cwd) {
  const { status, output } = shell(script, cwd);
  expect(status, `${script}\n${output}`).toBe(0);
  return output;
}

function edit(file, before, after) {
  const parts = readFileSync(join(game, file), "utf8").split(before);
  expect(parts.length, `${file} has this once:\n${before}`).toBe(2);
  writeFileSync(join(game, file), parts.join(after));
}

beforeAll(() => {
  copyFileSync(inject("tarball"), join(outer, basename(inject("tarball"))));
  succeed(blocks[0].text, outer);
}, 240_000);
afterAll(() => rmSync(outer, { recursive: true, force: true }));

test("the command line helps, tells its version, and refuses mistakes in one line", () => {
  const sightline = (args) => shell(`npx sightline ${args}`, outer);
  expect(sightline("--version")).toEqual({ status: 0, output: version });
  expect(sightline("--help")).toEqual({ status: 0, output: expect.stringContaining("sightline create DIR") });
  expect(sightline("craete x")).toEqual({ status: 1, output: 'There is no command "craete". Did you mean "create"?' });
  expect(sightline("create sparks")).toEqual({
    status: 1,
    output: expect.stringMatching(/^sparks is not an empty folder.*$/),
  });
  expect(sightline("dev")).toEqual({ status: 1, output: expect.stringMatching(/^There is no game here.*$/) });
});

test("the installed package serves the shooter, on the template that it ships", async () => {
  const server = await startHost("partyserver", {
    cwd: outer,
    command: [CLI, "serve", "--map", "node_modules/sightline/maps/template.tmx"],
  });
  onTestFinished(() => server.stop());
  const { frame } = await joinShooter(server, "packed", { setup: { public: "1" } });
  expect(frame).toMatchObject({ self: { alive: true }, world: { name: "Depot" } });
  expect(await (await fetch(`${server.url}/map`)).json()).toMatchObject({ name: "Depot" });
  expect(await (await fetch(server.url)).text()).toContain("<title>Sightline</title>");
});

test("a client's bundle has no server code, and no bundle has Pixi or the shooter", () => {
  const bundle = (...names) => {
    const contents = names.map((name) => `export * from "${name}";`).join("");
    const options = {
      bundle: true,
      format: "esm",
      write: false,
      outdir: "out",
      external: ["cloudflare:*"],
      treeShaking: false,
    };
    return buildSync({ ...options, stdin: { contents, resolveDir: game } })
      .outputFiles.map(({ text }) => text)
      .join("");
  };
  const [client, server] = [
    bundle("sightline", "sightline/client", "sightline/kit"),
    bundle("sightline/partyserver", "sightline/testing"),
  ];
  expect(server).toContain("CommandQueue");
  expect(client).toContain("Predictor");
  expect(client).not.toMatch(/CommandQueue|DurableObject|\/\/ party\//);
  expect(client + server).not.toMatch(/pixi\.js|\/\/ game\//);
  expect(existsSync(join(game, "node_modules/pixi.js"))).toBe(false);
});

test("the new game's rules and picture are under 200 lines", () => {
  const files = [
    "game.ts",
    "rules.ts",
    ...readdirSync(join(game, "web"))
      .filter((file) => file.endsWith(".ts"))
      .map((file) => `web/${file}`),
  ];
  expect(files.flatMap((file) => readFileSync(join(game, file), "utf8").split("\n")).length).toBeLessThan(200);
});

test("the tutorial's listings apply, pass their tests and deploy; and the result plays by keys and touch", async () => {
  for (const { kind, file, text } of blocks.slice(1)) {
    const lines = (skipped) =>
      text
        .split(/^/m)
        .filter((line) => line[0] !== skipped)
        .map((line) => line.slice(1))
        .join("");
    if (kind === "diff") edit(file, lines("+"), lines("-"));
    else if (kind === "ts") writeFileSync(join(game, file), text);
    else if (text !== "npm run dev\n") expect(succeed(text, game)).toMatch(/2 passed|dry-run: exiting/);
  }

  const server = await startHost("partyserver", { cwd: game, command: [CLI, "dev"] });
  const browser = await startBrowser();
  onTestFinished(() => Promise.all([server.stop(), browser.close()]));
  const [desktop, phone] = [
    await openPage(browser, "desktop", server.url),
    await openPage(browser, "portrait", server.url),
  ];
  await expect.poll(() => phone.locator("#scores").textContent()).toMatch(/Runner 1\n.*Runner 2/);
  expect(phone.url()).toBe(desktop.url());
  await phone.press("Network lab");
  await phone.getByRole("checkbox", { name: /^Prediction/ }).waitFor({ state: "attached" });
  await phone.press("Close");

  // Each lays a mine where it stands, and walks off it. The mine is then drawn in its own colour.
  const fingers = await fingersOn(phone);
  const showsMine = (page) =>
    page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      return new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      ).includes(0xff3c5aff);
    });
  const ways = [
    ["KeyD", 30, 0],
    ["KeyS", 0, 30],
    ["KeyA", -30, 0],
    ["KeyW", 0, -30],
  ];
  let tries = 0;
  await expect
    .poll(async () => {
      const [key, dx, dy] = ways[tries++ % ways.length];
      await desktop.keyboard.press("KeyE");
      await fingers.put(1, 270, 400);
      await fingers.lift(1);
      await fingers.drag(0, 90, 400, dx, dy);
      await desktop.keyboard.press(key, { delay: 400 });
      await fingers.lift(0);
      return [await showsMine(desktop), await showsMine(phone)];
    })
    .toEqual([true, true]);

  const reloaded = desktop.waitForEvent("load");
  edit("game.ts", "dashTicks = 60", "dashTicks = 90");
  await reloaded;
  await expect
    .poll(async () => {
      await desktop.keyboard.press("ShiftLeft", { delay: 100 });
      return server.output;
    })
    .toMatch(/runner\.dashTicks of runner \d is 90, outside its declared range of 0 to 60/);
}, 240_000);

test("a wrong name or type is a compile error on the developer's own line", () => {
  const mistakes = [
    'room.spawn("sparkle", {});',
    'room.spawn("spark", { colour: 1 });',
    'room.emit({ type: "tagged", by: 1, who: "" });',
    'room.seats[0].score = "1";',
    'room.entities("runner")[0].beamTick++;',
    "room.memory.missing++;",
  ];
  const head =
    'import { defineRules } from "sightline"; import { game } from "./game"; defineRules({ game, maxSeats: 1, setup: () => ({ world: [], memory: { a: 1 } }), onJoin(room) {';
  writeFileSync(join(game, "wrong.ts"), [head, ...mistakes, "} });"].join("\n"));
  const errors = shell("npx tsc", game).output.match(/^\S+\(\d+/gm);
  expect(errors).toEqual(mistakes.map((_, index) => `wrong.ts(${index + 2}`));
});
