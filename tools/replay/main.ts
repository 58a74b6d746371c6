import { replayCommand } from "./command";

if (process.argv[2] === "measure") {
  process.argv.splice(2, 1);
  // It brings a browser driver and a server with it, which verifying has no use for.
  await (await import("./measure")).measure();
} else await replayCommand.run(`sightline replay ${replayCommand.arguments}`);
