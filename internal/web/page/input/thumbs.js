import { Key } from "../net/protocol.js";
import { stickKeys } from "./directions.js";

// In CSS pixels.
const REACH = 36;
const DEAD_ZONE = 9;

/** @typedef {{x: number, y: number, left: boolean, button: number}} Spot where a thumb is: whether on the stick's side, and on which button's key */

/**
 * What the thumbs on a screen hold. The first on the left is a stick, and any
 * other shoots. One on a button of the game's shoots too, since it cannot be on both.
 */
export class Thumbs {
  /** The stick's centre, and how far from it the thumb is. @type {{id: number, x: number, y: number, dx: number, dy: number} | null} */
  stick = null;
  /** The keys that each other thumb holds. @type {Map<number, number>} */
  #triggers = new Map();

  get keys() {
    const direction = this.stick ? stickKeys(this.stick.dx, this.stick.dy, DEAD_ZONE) : 0;
    return [...this.#triggers.values()].reduce((keys, key) => keys | key, direction);
  }

  /** @param {number} id */
  has(id) {
    return this.stick?.id === id || this.#triggers.has(id);
  }

  /** Puts a thumb down, or moves it. @param {number} id @param {Spot} spot */
  put(id, { x, y, left, button }) {
    if (!this.stick && !this.has(id) && left && !button) this.stick = { id, x, y, dx: 0, dy: 0 };
    if (this.stick?.id !== id) return void this.#triggers.set(id, button | Key.shoot);
    // The stick follows a thumb that goes too far, so that turning back is always quick.
    const within = Math.min(1, REACH / Math.hypot(x - this.stick.x, y - this.stick.y));
    const [dx, dy] = [(x - this.stick.x) * within, (y - this.stick.y) * within];
    this.stick = { id, x: x - dx, y: y - dy, dx, dy };
  }

  /** @param {number} id */
  lift(id) {
    this.#triggers.delete(id);
    if (this.stick?.id === id) this.stick = null;
  }
}
