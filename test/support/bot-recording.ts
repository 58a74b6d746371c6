import { TICK_RATE } from "../../game/shared/weapons";
import { Recorder, type Footage } from "../../party/room/recorder";
import { CHECKPOINT_MS } from "../../party/room/keeper";
import { BotMatch } from "../../tools/bots/bot-match";
import { fileOf } from "../../tools/replay-bench/footage";

const CHECKPOINT_TICKS = (CHECKPOINT_MS * TICK_RATE) / 1000;

/** Records a deathmatch between bots that lasts just so long, whatever the score. */
export function recordBots(bots: number, seconds: number, map = "foundry"): Uint8Array {
  const match = new BotMatch({ mode: "deathmatch", map, bots, seed: 1 });
  const recorder = (match.state.recorder = new Recorder(match.state, 2));
  const footage: Footage[] = [];
  Object.assign(match.room.match, { endTick: seconds * TICK_RATE, scoreLimit: 1000 });
  recorder.start();
  while (match.room.match.phase !== "over") {
    match.tick();
    recorder.update(undefined);
    if (match.state.tick % CHECKPOINT_TICKS === 0) footage.push(...recorder.take());
  }
  return fileOf([...footage, ...recorder.take()]);
}
