import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const MAC_PLACES = ["/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers/jsc"];

/** The shell of Safari's JavaScript engine. */
export function findJsc({ JSC, PATH = "" } = process.env, places = MAC_PLACES) {
  const onPath = PATH.split(delimiter).map((folder) => join(folder, "jsc"));
  const found = (JSC ? [JSC] : [...onPath, ...places]).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    `${JSC ? `JSC is set to "${JSC}", which does not exist` : "This test needs JavaScriptCore's shell, jsc, and there is none on PATH"}. ` +
      "Install it (Debian: sudo apt-get install libjavascriptcoregtk-4.0-bin; macOS has it), or set JSC to its full path.",
  );
}
