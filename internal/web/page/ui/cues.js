// Chooses what is heard: the game's own sound for a cue if it has one, and else the page's.

import { Form, Role } from "../net/protocol.js";
import { current } from "../play/readouts.js";

/** @import { Catalogue } from "../net/catalogue.js" */
/** @import { Client } from "../play/client.js" */
/** @import { Figure } from "../play/figure.js" */
/** @import { Name, Recording, Sound } from "./sound.js" */

export class Cues {
  #client;
  #sound;
  /** @type {Catalogue | null} */
  #catalogue = null;
  /** By cue, and by the event that plays them. @type {Map<string, Recording[]>} */
  #recordings = new Map();
  /** The kinds of shot that have been heard as predicted. @type {Set<number>} */
  #predicted = new Set();
  /** The highest id seen. Ids only rise, so a higher one is a birth. */
  #newest = Infinity;

  /** @param {Client} client @param {Sound} sound */
  constructor(client, sound) {
    this.#client = client;
    this.#sound = sound;
  }

  /**
   * Plays what the game has for the first of the cues that it has any for, and says whether it had.
   * @param {string[]} cues @param {Name} [otherwise]
   */
  play(cues, otherwise) {
    this.#learn();
    const recordings = cues.map((cue) => this.#recordings.get(cue)).find(Boolean);
    for (const recording of recordings ?? []) void this.#sound.playFile(recording, otherwise);
    if (!recordings && otherwise) this.#sound.play(otherwise);
    return recordings !== undefined;
  }

  /** The own ship's shot, as predicted. @param {{x: number, kind?: number}} shot */
  shot({ kind }) {
    const kinds = this.#client.catalogue?.kinds ?? [];
    kind ??= kinds.findIndex(({ role }) => role === Role.playerMissile);
    this.play([`birth:${kinds[kind]?.name}`], "shot");
    this.#predicted.add(kind);
  }

  /** @param {Figure[]} figures */
  births(figures) {
    if (!this.#client.catalogue?.sounds.length) return;
    /** @type {Set<string>} */
    const born = new Set();
    let newest = 0;
    for (let i = 0; i < figures.length; i++) {
      const { entity, kind, own } = figures[i];
      newest = Math.max(newest, entity.id);
      if (entity.id <= this.#newest) continue;
      const shot = kind.role === Role.playerMissile && this.#client.player > 0;
      if (!shot || (own && !this.#predicted.has(entity.kind))) born.add(`birth:${kind.name}`);
    }
    // While nothing runs the ids may start again: in a new match, or after a seek.
    const running = this.#client.playing && this.#newest !== Infinity && newest > this.#newest - 10_000;
    this.#newest = running ? Math.max(this.#newest, newest) : newest || Infinity;
    if (running) for (const cue of born) this.play([cue]);
  }

  /** Keeps the music that of the match, while it runs. */
  music() {
    void this.#sound.loop(this.#client.playing ? current(this.#client, Form.music) : null);
  }

  #learn() {
    if (this.#catalogue === this.#client.catalogue) return;
    this.#catalogue = this.#client.catalogue;
    this.#recordings.clear();
    this.#predicted.clear();
    for (const sound of this.#catalogue?.sounds ?? []) {
      for (const cue of [sound.event, ...sound.cues]) this.#recordings.set(cue, [...(this.#recordings.get(cue) ?? []), sound]);
    }
  }
}
