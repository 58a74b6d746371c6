import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const MAC_PLACES = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

/** The page makes every WebGL call, and no pixel is filled: on a phone that is the graphics chip's work. */
export const NO_PIXELS = "--disable-gl-drawing-for-tests";

export function findChromium({ CHROMIUM, PATH = "" } = process.env): string {
  const onPath = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = (CHROMIUM ? [CHROMIUM] : [...onPath, ...MAC_PLACES]).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    `${CHROMIUM ? `CHROMIUM is set to "${CHROMIUM}", which does not exist` : "The browser tests need Chromium, and there is none on PATH"}. ` +
      "Install it (Debian: sudo apt-get install chromium; macOS: brew install --cask google-chrome), or set CHROMIUM to its full path.",
  );
}

export function launchBrowser(switches: readonly string[] = []): Promise<Browser> {
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    ...switches,
  ];
  return chromium.launch({ executablePath: findChromium(), args });
}
