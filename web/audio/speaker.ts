import { VOICES, type Layer, type VoiceName } from "./voices";

const MAX_LAYERS = 48;
const SILENT = 0.001;

/** Synthesises sounds. Without Web Audio, or until the browser allows it, it is silent and harms nothing. */
export class Speaker {
  volume = 1;
  #output: { context: AudioContext; mix: AudioNode; noise: AudioBuffer } | undefined;
  /** When each layer that is sounding ends. */
  #endTimes: number[] = [];

  constructor() {
    // A browser lets sound start only on a gesture, and stops it again for a call or another app.
    for (const type of ["pointerup", "mousedown", "touchend", "keydown"])
      addEventListener(type, () => this.#wake(), true);
    document.addEventListener("visibilitychange", () => !document.hidden && this.#output && this.#wake());
  }

  /** `pan` is from -1 (left) to 1 (right). */
  play(voice: VoiceName, gain = 1, pan = 0): void {
    const output = this.#output;
    if (output?.context.state !== "running" || this.volume * gain < 0.01) return;
    const { context, mix } = output;
    this.#endTimes = this.#endTimes.filter((endTime) => endTime > context.currentTime);
    if (this.#endTimes.length >= MAX_LAYERS) return;
    const panner = new StereoPannerNode(context, { pan });
    panner.connect(mix);
    const pitch = VOICES[voice][0].wave === "noise" ? 0.94 + 0.12 * Math.random() : 1;
    for (const layer of VOICES[voice])
      this.#sound(context, output.noise, layer, gain * this.volume ** 2, pitch).connect(panner);
  }

  #sound(context: AudioContext, noise: AudioBuffer, layer: Layer, gain: number, pitch: number): AudioNode {
    const startTime = context.currentTime + (layer.afterSeconds ?? 0);
    const endTime = startTime + layer.seconds;
    const source =
      layer.wave === "noise"
        ? new AudioBufferSourceNode(context, { buffer: noise, loop: true })
        : new OscillatorNode(context, { type: layer.wave });
    const tuned =
      source instanceof OscillatorNode ? source : new BiquadFilterNode(context, { type: "bandpass", Q: 0.6 });
    if (tuned !== source) source.connect(tuned);
    tuned.frequency
      .setValueAtTime(layer.fromHz * pitch, startTime)
      .exponentialRampToValueAtTime(layer.toHz * pitch, endTime);
    const envelope = new GainNode(context);
    envelope.gain
      .setValueAtTime(Math.max(SILENT, layer.gain * gain), startTime)
      .exponentialRampToValueAtTime(SILENT, endTime);
    source.start(startTime);
    source.stop(endTime);
    this.#endTimes.push(endTime);
    return tuned.connect(envelope);
  }

  #wake(): void {
    try {
      if (!this.#output || this.#output.context.state === "closed") {
        const context = new AudioContext({ latencyHint: "interactive" });
        const mix = new DynamicsCompressorNode(context);
        mix.connect(context.destination);
        const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
        noise.copyToChannel(
          Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
          0,
        );
        this.#output = { context, mix, noise };
        this.#endTimes = [];
      }
      if (this.#output.context.state !== "running") this.#output.context.resume().catch(() => undefined);
    } catch {
      this.#output = undefined;
    }
  }
}
