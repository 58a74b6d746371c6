import { replayCommand } from "./command";

await replayCommand.run(`sightline replay ${replayCommand.arguments}`);
