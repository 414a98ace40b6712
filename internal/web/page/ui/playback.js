import { Send } from "../net/protocol.js";
import { element, field, onPress, show, write } from "./dom.js";

/** @import { Value } from "../net/msgpack.js" */
/** @import { Client } from "../play/client.js" */

/** @param {number} tick */
function minutes(tick) {
  const seconds = Math.floor(tick / 60);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The bar under a replay: pause, seeking and speed. */
export class Playback {
  #seek = field("seek");
  #rate = field("rate");
  #dragging = false;
  /** The match on show, and the one that a seek is about to replace. @type {unknown} */
  #shown = null;
  /** @type {unknown} */
  #stale = null;

  /** @param {(message: Value) => void} send @param {() => void} pause */
  constructor(send, pause) {
    onPress(element("playback-toggle"), pause);
    this.#rate.addEventListener("change", () => send([Send.speed, Number(this.#rate.value)]));
    this.#seek.addEventListener("input", () => (this.#dragging = true));
    this.#seek.addEventListener("change", () => {
      this.#dragging = false;
      this.#stale = this.#shown;
      send([Send.seek, this.#seek.valueAsNumber]);
    });
  }

  /** @param {Client} client */
  update({ replay, room, mirror, playing }) {
    show(element("playback"), replay);
    document.body.classList.toggle("replay", replay);
    if (!replay || !room || !mirror.started) return;
    this.#shown = mirror;
    this.#seek.max = String(room.length);
    if (!this.#dragging && mirror !== this.#stale) this.#seek.valueAsNumber = mirror.tick;
    if (document.activeElement !== this.#rate) this.#rate.value = String(room.speed);
    write(element("position"), `${minutes(this.#seek.valueAsNumber)} / ${minutes(room.length)}`);
    element("playback-toggle").setAttribute("aria-pressed", String(!playing));
  }
}
