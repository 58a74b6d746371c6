import { distance, type Point } from "../../protocol/math/point";
import { clamp } from "../../protocol/math/scalar";
import { BAND_METRES } from "../../game/shared/sound";
import type { Cue } from "../scene/cues";
import type { Speaker } from "./speaker";
import type { VoiceName } from "./voices";

const UNSEEN: Record<string, VoiceName> = { step: "step", shot: "distantShot", blast: "explosion", beep: "beep" };
const BLASTS: Record<string, VoiceName> = { frag: "explosion", bomb: "explosion", flash: "bang", smoke: "hiss" };
/** A sound is half as loud at this distance, and wholly in one ear this far to the side. */
const HALF_METRES = 7;
const PAN_METRES = 9;

/** Sounds a cue from where it is to the listener. */
export function soundCue(speaker: Speaker, cue: Cue, ear: Point): void {
  const at = (voice: VoiceName, place: Point, gain = 1): void =>
    speaker.play(
      voice,
      gain / (1 + distance(ear, place) / HALF_METRES),
      clamp((place.x - ear.x) / PAN_METRES, -0.9, 0.9),
    );
  switch (cue.type) {
    case "fire":
      return at(cue.weapon, cue.by);
    case "impact":
      return cue.flesh ? undefined : at("ricochet", cue.at);
    case "step":
      return at("step", cue.at, cue.own ? 0.4 : 0.8);
    case "blast":
      return at(BLASTS[cue.kind], cue, 1.3);
    case "sound": {
      const metres = BAND_METRES[cue.distance];
      return at(
        UNSEEN[cue.kind],
        { x: ear.x + Math.cos(cue.direction) * metres, y: ear.y + Math.sin(cue.direction) * metres },
        1.2,
      );
    }
    case "handle":
      return cue.kind === "use" ? undefined : speaker.play(cue.kind);
    case "hit":
      return speaker.play(cue.fatal ? "kill" : "hit");
    case "hurt":
      return speaker.play("hurt", 1, Math.cos(cue.direction) * 0.6);
    case "tracer":
    case "fall":
  }
}
