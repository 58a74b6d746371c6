import { findChromium } from "../../tools/cli/chromium";

/** Fails the run at once, and says what to install, where there is no browser. */
export default function setup() {
  findChromium();
}
