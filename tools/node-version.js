// Plain JavaScript, like the two launchers that import it, so that a Node too old for the rest can say so.
const [major, minor] = process.versions.node.split(".").map(Number);

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** A mistake that the person can mend is one line, with no stack. */
export function report(error) {
  fail(error.name === "UsageError" ? error.message : error);
}

if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22))
  fail(`Sightline needs Node 20.19 or later, or 22.12 or later. This is ${process.versions.node}.`);
