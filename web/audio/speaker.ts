import { synthesise } from "./synthesis";
import { VOICES, type VoiceName } from "./voices";

const CHANNELS = 20;
/** The ear takes two like sounds this close together for one, so the second is left out unless it is louder. */
const ECHO_SECONDS = 0.045;
const ECHO_GAIN = 1.3;
/** Nor does it pick a sound out from under this many louder ones, and each costs the page a new node. */
const MASKING_SOUNDS = 5;

interface Channel {
  readonly level: GainNode;
  readonly panner: StereoPannerNode;
  freeAtTime: number;
  gain: number;
}

interface Sample {
  readonly buffer: AudioBuffer;
  lastTime: number;
  lastGain: number;
}

/** Plays the voices. Without Web Audio, or until the browser allows it, it is silent and harms nothing. */
export class Speaker {
  volume = 1;
  #output: { context: AudioContext; channels: Channel[] } | undefined;
  readonly #samples = new Map<VoiceName, Sample>();

  constructor() {
    // A browser lets sound start only on a gesture, and stops it again for a call or another app.
    for (const type of ["pointerup", "mousedown", "touchend", "keydown"])
      addEventListener(type, () => this.#wake(), true);
    document.addEventListener("visibilitychange", () => !document.hidden && this.#output && this.#wake());
    this.#prepare().catch(() => undefined);
  }

  /** `pan` is from -1 (left) to 1 (right). */
  play(voice: VoiceName, gain = 1, pan = 0): void {
    const sample = this.#samples.get(voice);
    if (!sample || this.#output?.context.state !== "running" || this.volume * gain < 0.01) return;
    const { context, channels } = this.#output;
    const now = context.currentTime;
    if (Math.abs(now - sample.lastTime) < ECHO_SECONDS && gain < sample.lastGain * ECHO_GAIN) return;
    const channel = channels.find(({ freeAtTime }) => freeAtTime <= now);
    const louder = channels.filter((other) => other.freeAtTime > now && other.gain > gain);
    if (!channel || louder.length >= MASKING_SOUNDS) return;
    const pitch = VOICES[voice][0].wave === "noise" ? 0.94 + 0.12 * Math.random() : 1;
    sample.lastTime = now;
    sample.lastGain = gain;
    channel.freeAtTime = now + sample.buffer.duration / pitch;
    channel.gain = gain;
    channel.level.gain.value = gain * this.volume ** 2;
    channel.panner.pan.value = pan;
    const source = new AudioBufferSourceNode(context, { buffer: sample.buffer, playbackRate: pitch });
    source.connect(channel.level);
    source.start();
  }

  /** One at a time, so that no frame waits for them all. */
  async #prepare(): Promise<void> {
    for (const voice of Object.keys(VOICES) as VoiceName[])
      this.#samples.set(voice, { buffer: await synthesise(VOICES[voice]), lastTime: -Infinity, lastGain: 0 });
  }

  #wake(): void {
    try {
      if (!this.#output || this.#output.context.state === "closed") {
        const context = new AudioContext({ latencyHint: "interactive" });
        const mix = new DynamicsCompressorNode(context);
        mix.connect(context.destination);
        const channels = Array.from({ length: CHANNELS }, (): Channel => {
          const [level, panner] = [new GainNode(context), new StereoPannerNode(context)];
          level.connect(panner).connect(mix);
          return { level, panner, freeAtTime: 0, gain: 0 };
        });
        this.#output = { context, channels };
      }
      if (this.#output.context.state !== "running") this.#output.context.resume().catch(() => undefined);
    } catch {
      this.#output = undefined;
    }
  }
}
