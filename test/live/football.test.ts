import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PROJECT_ROOT } from "../../tools/cli/project";
import { fingersOn, openPage, startBrowser } from "./support/browser";
import { startHost } from "./support/hosts";

const shown = (page, id: string) => expect.poll(() => page.locator(`#${id}`).textContent(), { interval: 50 });

test("in car football, quick play finds a match with bots, and a thumb scores a goal", async () => {
  const server = await startHost("partyserver", {
    cwd: join(PROJECT_ROOT, "examples/football"),
    command: [join(PROJECT_ROOT, "tools/sightline.js"), "dev"],
  });
  onTestFinished(() => server.stop());
  const browser = await startBrowser();
  onTestFinished(() => browser.close());

  const phone = await openPage(browser, "portrait", server.url);
  await shown(phone, "clock").toMatch(/^\d:\d\d$/);
  expect(await server.room(new URL(phone.url()).searchParams.get("room"))).toMatchObject({ players: 1, bots: 3 });

  // The car starts behind the ball, and attacks upwards on a tall screen. Left alone, it touches nothing.
  await phone.goto(`${server.url}/?room=cup&bots=0`);
  await shown(phone, "clock").toMatch(/^\d:\d\d$/);
  await (await fingersOn(phone)).drag(1, 90, 450, 0, -80);
  await shown(phone, "blue").toMatch(/^[1-9]/);

  await phone.press("Network lab");
  await phone.locator(".lab").waitFor();
  expect(server.output).not.toContain("Sightline:");
});
