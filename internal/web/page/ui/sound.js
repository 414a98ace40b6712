import { assets } from "../net/assets.js";
import { ONE } from "../net/protocol.js";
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
  won: tune("triangle", 0.14, [392, 523, 659, 784, 659, 1047]),
  over: tune("triangle", 0.22, [392, 330, 262, 196]),
};

/** The same sound is not started again within this many seconds. */
const SPACING = 0.04;

const MUSIC_FADE = 0.4;

/** @typedef {{file: string, volume: number}} Recording the volume is from 0 to ONE */
/** @typedef {keyof typeof SOUNDS} Name */

/** The page's small synthesised sounds, and a game's own sounds and music. */
export class Sound {
  muted = recall("muted") === "yes";
  /** @type {{audio: AudioContext, mixer: AudioNode, noise: AudioBuffer} | null} */
  #out = null;
  /** @type {Map<string, number>} */
  #played = new Map();
  /** @type {WeakMap<object, Promise<AudioBuffer | null>>} */
  #decoded = new WeakMap();
  /** @type {{file: string, source: AudioBufferSourceNode, level: GainNode} | null} */
  #music = null;

  constructor() {
    // A browser lets a page make sound only after a gesture.
    for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, () => this.#wake());
    for (const type of ["focus", "visibilitychange"]) addEventListener(type, () => this.#resume());
  }

  toggle() {
    this.muted = !this.muted;
    remember("muted", this.muted ? "yes" : "no");
    this.#wake();
  }

  /** @param {Name} name */
  play(name) {
    const out = this.#due(name);
    if (!out) return;
    const { audio, mixer, noise } = out;

    for (const [wave, fromHz, toHz, seconds, gain, delay = 0] of /** @type {Voice[]} */ (SOUNDS[name])) {
      const start = audio.currentTime + delay;
      const source = wave === "noise" ? new AudioBufferSourceNode(audio, { buffer: noise, loop: true }) : new OscillatorNode(audio, { type: wave });
      const filter = new BiquadFilterNode(audio, { frequency: 4000 });
      const level = new GainNode(audio);
      const pitch = source instanceof OscillatorNode ? source.frequency : filter.frequency;
      pitch.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, start + seconds);
      level.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.001, start + seconds);
      source.connect(filter).connect(level).connect(mixer);
      source.start(start);
      source.stop(start + seconds);
    }
  }

  /** @param {Recording} recording @param {Name} [otherwise] plays if the file is lost, or if this browser cannot decode it */
  async playFile({ file, volume }, otherwise) {
    const out = this.#due(file);
    if (!out) return;
    const asked = out.audio.currentTime;
    const buffer = await this.#buffer(out.audio, file);
    if (out.audio.currentTime - asked > 0.5) return; // its moment has passed
    if (!buffer) return otherwise && this.play(otherwise);
    const source = new AudioBufferSourceNode(out.audio, { buffer });
    source.connect(new GainNode(out.audio, { gain: volume / ONE })).connect(out.mixer);
    source.start();
  }

  /** Fades to other music, or to none. Call it as often as you like. @param {Recording | null} wanted */
  async loop(wanted) {
    if (!this.#out) return;
    const { audio, mixer } = this.#out;
    const file = (!this.muted && wanted?.file) || "";
    if (file === (this.#music?.file ?? "")) return;
    if (this.#music) {
      const { source, level } = this.#music;
      level.gain.setTargetAtTime(0, audio.currentTime, MUSIC_FADE / 2);
      if (source.buffer) source.stop(audio.currentTime + 3 * MUSIC_FADE);
    }
    this.#music = null;
    if (!file || !wanted) return;
    const music = (this.#music = { file, source: new AudioBufferSourceNode(audio, { loop: true }), level: new GainNode(audio, { gain: 0 }) });
    const buffer = await this.#buffer(audio, file);
    if (!buffer || this.#music !== music) return;
    music.source.buffer = buffer;
    music.level.gain.setTargetAtTime(wanted.volume / ONE, audio.currentTime, MUSIC_FADE);
    music.source.connect(music.level).connect(mixer);
    music.source.start();
  }

  /** @param {AudioContext} audio @param {string} name */
  #buffer(audio, name) {
    const file = assets.file(name);
    if (!file) return null;
    if (!this.#decoded.has(file)) {
      this.#decoded.set(file, file.then(async (blob) => blob && audio.decodeAudioData(await blob.arrayBuffer())).catch(() => null));
    }
    return this.#decoded.get(file);
  }

  /** Returns the output if a sound may start now. @param {string} name */
  #due(name) {
    if (this.muted || this.#out?.audio.state !== "running") return null;
    const now = this.#out.audio.currentTime;
    if (now - (this.#played.get(name) ?? -1) < SPACING) return null;
    this.#played.set(name, now);
    return this.#out;
  }

  #wake() {
    if (this.muted) return;
    if (!this.#out) {
      const audio = new AudioContext();
      const noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
      noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
      // Many sounds at once would clip.
      const mixer = new DynamicsCompressorNode(audio, { threshold: -6, knee: 6, ratio: 12 });
      mixer.connect(audio.destination);
      this.#out = { audio, mixer, noise };
    }
    this.#resume();
  }

  /** iOS leaves the sound "interrupted" after a call or an alarm, where others say "suspended". */
  #resume() {
    const audio = this.#out?.audio;
    if (audio && audio.state !== "running") audio.resume().catch(() => {}); // refused until the next gesture
  }
}
