import { SECOND } from "../net/protocol.js";
import { frameAt } from "./frames.js";

/** @import { Look } from "../net/catalogue.js" */
/** @import { Entity } from "../net/records.js" */

const FRAME_SECONDS = 0.1;

/** Picks the frames of sprite sheets. */
export class Animation {
  #seconds = 0;
  /** When each entity took a look that runs once: in the last frame, and in this. @type {Map<number, {look: Look, at: number}>} */
  #before = new Map();
  #began = new Map(this.#before);

  /** Of game time, since the page loaded. */
  get seconds() {
    return this.#seconds;
  }

  /** @param {number} seconds of game time */
  advance(seconds) {
    this.#seconds += seconds;
    [this.#before, this.#began] = [this.#began, this.#before];
    if (this.#began.size > 0) this.#began.clear();
  }

  /** @param {Entity} entity @param {Look} look */
  frame(entity, look) {
    const { clip, frameTime, once } = look;
    const count = clip.length || look.frames;
    if (count < 2) return 0;
    const { id } = entity;
    const each = (frameTime || clip[0]?.time) / SECOND || FRAME_SECONDS;
    // By its id, so that those of a kind do not beat as one.
    const seconds = once ? this.#age(id, look) : this.#seconds + (look.tiled ? 0 : id * each);
    if (!frameTime && clip[0]?.time) return frameAt(clip, seconds * SECOND, once);
    const passed = Math.floor(seconds / each);
    return once ? Math.min(count - 1, passed) : passed % count;
  }

  /** For how many seconds an entity has had a look. @param {number} id @param {Look} look */
  #age(id, look) {
    let began = this.#before.get(id);
    if (began?.look !== look) began = { look, at: this.#seconds };
    this.#began.set(id, began);
    return this.#seconds - began.at;
  }
}
