import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dropFile } from "../../tools/page/drop";
import { buildWorker } from "../../tools/serve/build";
import { LocalServer } from "../../tools/serve/server";
import { FIXTURE, recordUnderOtherSchema } from "../support/old-recordings";
import { fingersOn, openMatch, openPage, startBrowser } from "./support/browser";
import { freePort } from "./support/hosts";
import { join } from "./support/players";

const state = mkdtempSync(joinPath(tmpdir(), "sightline-"));
let browser, server, url;

beforeAll(async () => {
  const script = await buildWorker("test/live/support/brief-worker.ts");
  const options = { host: "127.0.0.1", port: await freePort(), state, script, quiet: true };
  [browser, server] = await Promise.all([startBrowser(), LocalServer.start(options)]);
  url = `http://127.0.0.1:${server.port}`;
});
afterAll(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  rmSync(state, { recursive: true, force: true });
});

const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const playersOf = ({ entities }) => entities.filter(({ type }) => type === "player");

test("the end screen's link opens the match, and its file plays when it is dropped on the page", async () => {
  const page = await openMatch(browser, "portrait", `${url}/?room=Film&name=%3Cimg%20src%3Dx%3E&bots=1`);
  const other = await join({ url }, "film", { name: "Bo" });
  const hasViewer = () => page.evaluate(() => performance.getEntries().some(({ name }) => name.includes("/loader-")));
  other.client.send("say <b>gg</b>");
  await page.until(({ chat }) => chat.length === 1);
  expect(await page.locator(".offer").count()).toBe(0);
  await page.press("Chat");
  other.client.send("finish");
  await page.getByText(/^Next match/).waitFor({ state: "attached" });
  await page.keyboard.press("Escape");
  const link = await page.getByRole("link", { name: "Watch the replay" }).getAttribute("href");
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the recording" }).tap();
  const file = readFileSync(await (await saving).path());
  expect(await hasViewer()).toBe(false);

  await dropFile(page, Buffer.from("not a recording"));
  await heading(page, "This is not a recording");
  await page.press("OK");
  expect([(await page.inspect()).self.id, await hasViewer()]).toEqual([1, true]);
  await Promise.all([page.waitForEvent("load"), dropFile(page, file)]);
  const dropped = await page.until(({ replay }) => replay);

  await page.goto(link);
  const linked = await page.until(({ replay }) => replay);
  expect(linked.replay).toMatchObject({ lastTick: dropped.replay.lastTick, seat: 1 });
  await page.keyboard.press("End");
  await expect.poll(() => page.locator(".feed .said").textContent()).toBe("Bo <b>gg</b>");
  expect(await page.locator(".view").textContent()).toBe("<img src=x>");
  expect(await page.locator(".hud img, .feed b").count()).toBe(0);

  await page.goto(link.replace(/\.\w{32}/, `.${"0".repeat(32)}`));
  await heading(page, "This replay is gone");
});

test("on a phone, a recording of another schema pauses, seeks, pans, zooms and takes a point of view", async () => {
  const page = await openPage(browser, "portrait", url);
  const choosing = page.waitForEvent("filechooser");
  await page.press("Watch a recording");
  const buffer = Buffer.from(recordUnderOtherSchema());
  await (await choosing).setFiles({ name: "old.sightline", mimeType: "application/octet-stream", buffer });
  await page.until(({ replay, tick }) => replay && tick > 5);
  await page.press("Pause");
  await page.press("Speed");
  const marks = await page.locator(".marks path").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  expect(marks.join("").match(/M/g)).toHaveLength(13);

  const fingers = await fingersOn(page);
  const track = await page.locator(".track").boundingBox();
  await fingers.drag(1, track.x + 5, track.y, track.width / 2 - 5, -60);
  await fingers.lift(1);
  const whole = await page.until(({ tick }) => Math.abs(tick - 900) < 10);
  expect([whole.replay.playing, whole.replay.speed, playersOf(whole).length]).toEqual([false, 2, 6]);

  const { camera } = whole.replay;
  const tapped = playersOf(whole).find(({ id }) => id === 2);
  const onScreen = (axis, middle) => middle + (tapped[axis] - camera[axis]) * camera.pixelsPerMetre;
  await page.touchscreen.tap(onScreen("x", 180), onScreen("y", 320));
  await page.until(({ replay }) => replay.seat === 2);
  await page.press(/^Point of view/);
  await page.press("Free camera");

  await fingers.put(1, 150, 320);
  await fingers.put(2, 210, 320);
  await fingers.put(1, 120, 320);
  await fingers.put(2, 240, 320);
  await fingers.lift(2);
  await fingers.put(1, 160, 320);
  await fingers.lift(1);
  const pixelsPerMetre = 2 * camera.pixelsPerMetre;
  const moved = { x: expect.closeTo(camera.x - 40 / pixelsPerMetre), pixelsPerMetre: expect.closeTo(pixelsPerMetre) };
  await expect.poll(async () => (await page.inspect()).replay.camera).toMatchObject(moved);

  await page.press(/^Point of view/);
  await page.getByText("Bot 3", { exact: true }).last().waitFor({ state: "visible" });
  await page.press(/^Bot 3/);
  const own = await page.until((now) => playersOf(now).length < 6);
  const { x, y } = playersOf(own).find(({ id }) => id === 3);
  expect(own.replay).toMatchObject({ seat: 3, camera: { x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) } });

  await Promise.all([page.waitForEvent("load"), dropFile(page, FIXTURE.subarray(0, 12_000))]);
  await page.until(({ replay }) => replay?.lastTick < 1000);
  await page.keyboard.press("End");
  await heading(page, "The recording stops here");
});
