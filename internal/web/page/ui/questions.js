import { Cursor } from "../input/cursor.js";
import { Send } from "../net/protocol.js";
import { OfferCards } from "./offer.js";
import { Options } from "./options.js";

/** @import { Value } from "../net/msgpack.js" */
/** @import { Client } from "../play/client.js" */

/** How long after its receipt an answer may take to show in a snapshot. */
const SHOWN_MS = 400;

/** All that a game asks its players: the host's options, and offers of cards. */
export class Questions {
  #options;
  #cursor;
  #sendingAt = -Infinity;

  /** @param {(message: Value[]) => void} send */
  constructor(send) {
    const answer = (/** @type {string} */ question, /** @type {string} */ title) => {
      this.#sendingAt = performance.now();
      send([Send.choose, question, title]);
    };
    this.#options = new Options(answer);
    this.offer = new OfferCards(answer);
    this.#cursor = new Cursor((move) => (this.offer.open ? this.offer : this.#options).move(move), (index) => this.offer.pick(index));
  }

  /** Call it each frame. */
  poll() { this.#cursor.poll(); }

  /** @param {Client} client @param {boolean} waiting whether an answer awaits its receipt @param {number} now */
  update(client, waiting, now) {
    if (waiting) this.#sendingAt = now;
    const sending = now - this.#sendingAt < SHOWN_MS;
    this.#options.update(client, sending);
    this.offer.update(client, sending, now);
  }
}
