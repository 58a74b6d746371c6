import { expect, test } from "vitest";
import { usePages } from "./support/pages";
import { join, until } from "./support/players";

const site = usePages();

test("a page plays under its policy, and a reload keeps its seat and the line that was just typed", async () => {
  const reader = await join(site.server, "reload", { setup: { bots: "0" } });
  const before = () =>
    addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
      throw new Error(`${violatedDirective} blocked ${blockedURI}`);
    });
  const page = await site.join("desktop", "room=reload&name=Ada", { before });
  expect(page.workers()).toHaveLength(1);
  const { id } = await page.self();
  // The worker is given no more orders, so only the tab's storage can carry the line.
  await page.evaluate(() => void (Worker.prototype.postMessage = () => undefined));
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("kept");
  await page.keyboard.press("Enter");
  await page.reload();
  await page.until(({ self, chat }) => self?.id === id && chat.length === 1);
  await until(() => reader.chat().length > 0);
  expect(reader.chat()).toEqual(["Ada: kept"]);
});

test("an outdated page reloads itself once, and then says so", async () => {
  const before = () => {
    sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.kind === "join") message.options.layout = { ...message.options.layout, hash: "of an old page" };
      postMessage.call(this, message);
    };
  };
  const page = await site.open("desktop", "/?room=old&name=Ada", { before });
  await page.getByText("Sightline has been updated").waitFor({ timeout: 90_000 });
  expect(await page.evaluate(() => sessionStorage.loads)).toBe("2");
});
