import { recall, remember } from "./settings.js";

/** @typedef {[wave: OscillatorType | "noise", fromHz: number, toHz: number, seconds: number, gain: number, delay?: number]} Voice */

/** @param {OscillatorType} wave @param {number} beat @param {number[]} notes @returns {Voice[]} */
const tune = (wave, beat, notes) => notes.map((hz, i) => [wave, hz, hz, beat * 1.8, 0.16, i * beat]);

/** @satisfies {Record<string, Voice[]>} */
const SOUNDS = {
  shot: [["square", 900, 260, 0.09, 0.035]],
  hit: [["triangle", 420, 180, 0.06, 0.12]],
  kill: [["noise", 2600, 120, 0.35, 0.3], ["sine", 150, 45, 0.25, 0.25]],
  blast: [["noise", 1800, 50, 1.1, 0.5], ["sine", 110, 28, 0.9, 0.4]],
  hurt: [["sawtooth", 210, 60, 0.25, 0.2], ["noise", 900, 200, 0.18, 0.25]],
  chat: [["sine", 880, 990, 0.09, 0.08]],
  wave: tune("triangle", 0.09, [392, 523, 659]),
  start: tune("triangle", 0.08, [262, 330, 392, 523, 784]),
  over: tune("triangle", 0.22, [392, 330, 262, 196]),
};

/** The same sound is not started again within this many seconds. */
const SPACING = 0.04;

/** Small synthesised sounds. */
export class Sound {
  muted = recall("muted") === "yes";
  /** @type {{audio: AudioContext, noise: AudioBuffer} | null} */
  #out = null;
  /** @type {Map<string, number>} */
  #played = new Map();

  constructor() {
    // A browser lets a page make sound only after a gesture.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#wake());
  }

  toggle() {
    this.muted = !this.muted;
    remember("muted", this.muted ? "yes" : "no");
    this.#wake();
  }

  /** @param {keyof typeof SOUNDS} name */
  play(name) {
    if (this.muted || this.#out?.audio.state !== "running") return;
    const { audio, noise } = this.#out;
    if (audio.currentTime - (this.#played.get(name) ?? -1) < SPACING) return;
    this.#played.set(name, audio.currentTime);

    for (const [wave, fromHz, toHz, seconds, gain, delay = 0] of /** @type {Voice[]} */ (SOUNDS[name])) {
      const start = audio.currentTime + delay;
      const source = wave === "noise" ? new AudioBufferSourceNode(audio, { buffer: noise, loop: true }) : new OscillatorNode(audio, { type: wave });
      const filter = new BiquadFilterNode(audio, { frequency: 4000 });
      const level = new GainNode(audio);
      const pitch = source instanceof OscillatorNode ? source.frequency : filter.frequency;
      pitch.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, start + seconds);
      level.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.001, start + seconds);
      source.connect(filter).connect(level).connect(audio.destination);
      source.start(start);
      source.stop(start + seconds);
    }
  }

  #wake() {
    if (this.muted) return;
    if (!this.#out) {
      const audio = new AudioContext();
      const noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
      noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
      this.#out = { audio, noise };
    }
    if (this.#out.audio.state === "suspended") void this.#out.audio.resume();
  }
}
