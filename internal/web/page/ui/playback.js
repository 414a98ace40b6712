import { keyName } from "../input/layout.js";
import { element, field, onPress, show, write } from "./dom.js";
import { recall, remember } from "./settings.js";
import { Slider } from "./slider.js";

/** @import { Client } from "../play/client.js" */
/** @import { Place } from "../play/place.js" */

const SECOND = 60; // ticks
const HOUR = 3600 * SECOND;

/** How many ticks a key moves. With Shift an arrow moves twelve times as far. @type {Record<string, number>} */
const JUMPS = { ArrowLeft: -5 * SECOND, ArrowRight: 5 * SECOND, Home: -Infinity, End: Infinity, Comma: -1, Period: 1 };
/** @type {Record<string, string>} */
const ON_THE_BAR = { ArrowDown: "ArrowLeft", ArrowUp: "ArrowRight" };

/** Writes a tick as a time, with hours if the whole replay has any. @param {number} tick @param {number} length */
export function time(tick, length) {
  const seconds = Math.floor(tick / SECOND);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(length >= HOUR ? 0 : 1);
  return parts.map((n, i) => String(n).padStart(i ? 2 : 1, "0")).join(":");
}

/** The bar under a replay, and its keys: pause, seeking and speed. */
export class Playback {
  #bar = field("seek");
  #slider = new Slider(this.#bar, (tick) => this.#place?.seek(tick));
  #rate = field("rate");
  #status = element("playback-status");
  /** Null unless a replay is on show. @type {Place | null} */
  #place = null;
  /** Tells the replay on show from another that is served at the same address later. */
  #title = "";

  constructor() {
    onPress(element("playback-toggle"), () => this.#place?.pause(!this.#place.paused));
    this.#rate.addEventListener("change", () => this.#place?.setRate(Number(this.#rate.value)));
    // Ahead of the game's keys, which have no ship to steer here.
    addEventListener("keydown", (event) => this.#key(event), { capture: true });
    addEventListener("pagehide", () => {
      const place = this.#place;
      if (place) remember("playback", JSON.stringify([this.#title, place.tick, place.paused, place.rate]));
    });
  }

  /** @param {Client} client */
  update({ replay, room, place, welcome }) {
    show(element("playback"), replay);
    document.body.classList.toggle("replay", replay);
    if (!replay) this.#place = null;
    if (!replay || !room) return;
    if (place !== this.#place) this.#open(place, `${welcome?.room} ${room.length}`);
    this.#bar.max = String(room.length);
    const position = time(this.#slider.follow(place.tick), room.length);
    this.#bar.ariaValueText = position;
    write(element("position"), `${position} / ${time(room.length, room.length)}`);
    write(this.#status, place.sought === null ? place.cut : `Seeking… ${place.sought}%`);
    if (document.activeElement !== this.#rate) this.#rate.value = String(place.rate);
    element("playback-toggle").setAttribute("aria-pressed", String(place.paused));
  }

  /** Goes on from where this tab was before a reload. @param {Place} place @param {string} title */
  #open(place, title) {
    [this.#place, this.#title] = [place, title];
    const [was, tick, paused, rate] = JSON.parse(recall("playback") || "[]");
    if (was !== title) return;
    place.pause(paused);
    place.setRate(rate);
    place.seek(tick);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const place = this.#place;
    const { target } = event;
    if (!place || element("room").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const code = (target === this.#bar && ON_THE_BAR[event.code]) || event.code;
    if (Object.hasOwn(JUMPS, code)) {
      if (Math.abs(JUMPS[code]) === 1) place.pause(true);
      place.seek(place.tick + JUMPS[code] * (event.shiftKey && code.startsWith("Arrow") ? 12 : 1));
    } else if ((code === "Space" && !(target instanceof HTMLButtonElement)) || keyName(event) === "p") {
      if (!event.repeat) place.pause(!place.paused);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
