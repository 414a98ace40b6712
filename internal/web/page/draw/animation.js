import { SECOND } from "../net/protocol.js";

/** @import { Look } from "../net/catalogue.js" */
/** @import { Entity } from "../net/records.js" */

const FRAME_SECONDS = 0.1;

/** Picks the frames of sprite sheets. */
export class Animation {
  #seconds = 0;
  /** When each entity took a look that runs once: in the last frame, and in this. @type {Map<number, {look: Look, at: number}>} */
  #before = new Map();
  #began = new Map(this.#before);

  /** @param {number} seconds of game time */
  advance(seconds) {
    this.#seconds += seconds;
    [this.#before, this.#began] = [this.#began, this.#before];
    this.#began.clear();
  }

  /** @param {Entity} entity @param {Look} look */
  frame({ id }, look) {
    if (look.frames < 2) return 0;
    const each = look.frameTime / SECOND || FRAME_SECONDS;
    // By its id, so that those of a kind do not beat as one.
    if (!look.once) return (Math.floor(this.#seconds / each) + (look.tiled ? 0 : id)) % look.frames;
    let began = this.#before.get(id);
    if (began?.look !== look) began = { look, at: this.#seconds };
    this.#began.set(id, began);
    return Math.min(look.frames - 1, Math.floor((this.#seconds - began.at) / each));
  }
}
