// Turns what happens in the game into light and sound.

import { colourOf } from "../draw/figures.js";
import { lookOf } from "../draw/looks.js";
import { Mode, Outcome, PIXEL } from "../net/protocol.js";
import { announce, waveName } from "./banner.js";
import { Cues } from "./cues.js";
import { animate, element } from "./dom.js";
import { playerColour } from "./pilots.js";

/** @import { Effects } from "../draw/effects.js" */
/** @import { Client, GameEvent } from "../play/client.js" */
/** @import { Frame, Scene } from "../play/scene.js" */
/** @import { Sound } from "./sound.js" */

/** An event older than this many ticks is history, and makes no show. */
const STALE = 45;
/** How long to wait for the standings, which say whether a match was won. */
const VERDICT_MS = 400;
const FIRE = 0xffb347;

export class Feedback {
  #client;
  #scene;
  #effects;
  #cues;
  /** @type {number | null} */
  #mode = null;
  /** When the match ended, until that has been heard. @type {number | null} */
  #ended = null;

  /** @param {Client} client @param {Scene} scene @param {Effects} effects @param {Sound} sound */
  constructor(client, scene, effects, sound) {
    this.#client = client;
    this.#scene = scene;
    this.#effects = effects;
    this.#cues = new Cues(client, sound);
  }

  /** @param {Frame} frame */
  frame({ figures, fired, contacts }) {
    this.#cues.births(figures);
    for (const at of fired) {
      this.#effects.glint(at, playerColour(this.#client, this.#client.player));
      this.#cues.shot(at);
    }
    for (const at of contacts) {
      this.#effects.glint(at, FIRE);
      this.#effects.sparkle(at, FIRE, 6, 0.5);
      this.#cues.play(["hit"], "hit");
    }
  }

  /** Call it after every message, so that a background tab hears its match begin. @param {GameEvent[]} events */
  heard(events) {
    const { mode, started } = this.#client.mirror;
    if (started && mode !== this.#mode) {
      if (mode === Mode.playing && this.#mode !== Mode.paused) this.#cues.play(["start"], "start");
      this.#ended = mode === Mode.over && this.#mode !== null ? performance.now() : null;
      this.#mode = mode;
    }
    const outcome = this.#client.standings?.outcome;
    if (this.#ended !== null && (outcome || performance.now() - this.#ended > VERDICT_MS)) {
      this.#ended = null;
      if (outcome === Outcome.won) this.#cues.play(["won"], "won");
      else this.#cues.play(["lost"], "over");
    }
    this.#cues.music();
    for (const event of events) {
      if (event.age <= STALE && !document.hidden) this.#event(event);
    }
  }

  /** @param {GameEvent} event */
  #event({ name, value, player, entity, kind: index, x, y }) {
    const effects = this.#effects;
    const own = player > 0 && player === this.#client.player;
    const kind = this.#client.catalogue?.kinds[index];
    // It happens where the player saw the thing, which is a little further on than the server says.
    const figure = this.#scene.tracks.get(entity);
    const at = figure ? { x: figure.x + figure.width / 2, y: figure.y + figure.height / 2 } : { x, y };
    const pilot = playerColour(this.#client, player);
    const cue = `event:${name}`;

    if (name === "wave") {
      announce(waveName(this.#client, value));
      this.#cues.play([cue], "wave");
    } else if (name === "destroyed" && kind) {
      const size = Math.max(kind.width, kind.height) / PIXEL;
      effects.explode(at, figure ? colourOf(figure) : lookOf(kind, 0).colour, size);
      if (value > 0) effects.score(at, value, pilot);
      this.#cues.play([`death:${kind.name}`, cue], size > 90 ? "blast" : "kill");
    } else if (name === "damaged") {
      effects.sparkle(at, pilot, 10, 0.7);
      if (!own) return;
      effects.shake(9);
      animate(element("hurt"));
      this.#cues.play([cue], "hurt");
    } else if (name === "died") {
      effects.explode(at, pilot, 110);
      this.#cues.play([cue], "blast");
    } else if (name === "phase-bonus") {
      effects.sparkle(at, pilot, 30, 1.4);
      if (!own) return;
      announce(`Bonus ${value.toLocaleString("en")}`);
      this.#cues.play([cue], "wave");
    } else if (name === "graze") {
      effects.sparkle(at, 0xffffff, Math.min(2 + value, 8), 0.45);
      if (own) this.#cues.play([cue]);
    } else {
      // A plugin's own event: the page knows only its name and place.
      const heard = this.#cues.play(own || player === 0 ? [name, cue] : [cue]);
      if (x === 0 && y === 0) return;
      effects.glint(at, pilot);
      if (heard || kind?.magnetic) effects.sparkle(at, pilot, kind?.magnetic ? 3 : 12, 0.6); // those come in heaps
      else effects.label(at, name.replace(/[-_]/g, " "), pilot);
    }
  }
}
