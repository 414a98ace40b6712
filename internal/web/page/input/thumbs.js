import { Key } from "../net/protocol.js";
import { stickKeys, tiltOf } from "./directions.js";

/** @import { Hands } from "./controls.js" */

// In CSS pixels.
const REACH = 36;
const DEAD_ZONE = 9;

/** @typedef {{x: number, y: number, left: boolean, button: number}} Spot where a thumb is: whether on the left side, and on which button's key */
/** A stick's centre, and how far from it the thumb is. @typedef {{id: number, x: number, y: number, dx: number, dy: number}} Stick */

/** The stick follows a thumb that goes too far, so that turning back is always quick. @param {Stick} stick @param {Spot} spot */
function follow(stick, { x, y }) {
  const within = Math.min(1, REACH / Math.hypot(x - stick.x, y - stick.y));
  const [dx, dy] = [(x - stick.x) * within, (y - stick.y) * within];
  return { id: stick.id, x: x - dx, y: y - dy, dx, dy };
}

/** @param {Stick | null} stick */
const tilt = (stick) => stick && tiltOf(stick.dx, stick.dy, DEAD_ZONE, REACH);

/**
 * What the thumbs on a screen hold. The first on the left is a stick that moves, and
 * any other shoots. In a game with aim, the first on the right is also a stick that aims.
 * One on a button of the game's shoots too, since it cannot be on both.
 */
export class Thumbs {
  /** @type {Stick | null} */
  stick = null;
  /** @type {Stick | null} */
  aimStick = null;
  /** @type {{analog?: boolean, aim?: boolean}} */
  controls = {};
  /** The keys that each thumb but the moving one holds. @type {Map<number, number>} */
  #triggers = new Map();

  /** @returns {Hands} */
  get held() {
    const { stick, controls: { analog } } = this;
    const direction = stick && !analog ? stickKeys(stick.dx, stick.dy, DEAD_ZONE) : 0;
    const keys = [...this.#triggers.values()].reduce((all, key) => all | key, direction);
    return { keys, move: analog ? tilt(stick) : null, aim: tilt(this.aimStick) };
  }

  /** @param {number} id */
  has(id) {
    return this.stick?.id === id || this.#triggers.has(id);
  }

  /** Puts a thumb down, or moves it. @param {number} id @param {Spot} spot */
  put(id, spot) {
    const { x, y, left, button } = spot;
    if (!button && left && !this.has(id)) this.stick ??= { id, x, y, dx: 0, dy: 0 };
    if (this.stick?.id === id) return void (this.stick = follow(this.stick, spot));
    if (!button && !left && this.controls.aim) this.aimStick ??= { id, x, y, dx: 0, dy: 0 };
    if (this.aimStick?.id !== id) return void this.#triggers.set(id, button | Key.shoot);
    // A thumb that aims fires once it points somewhere. It sweeps over the buttons, and must not press them.
    this.aimStick = follow(this.aimStick, spot);
    this.#triggers.set(id, tilt(this.aimStick) ? Key.shoot : 0);
  }

  /** @param {number} id */
  lift(id) {
    this.#triggers.delete(id);
    if (this.stick?.id === id) this.stick = null;
    if (this.aimStick?.id === id) this.aimStick = null;
  }

  release() {
    this.#triggers.clear();
    this.stick = this.aimStick = null;
  }
}
