// An enemy is published as a straight line, which is replaced when it has strayed
// by a pixel. By the present, one that flies a curve is far from that line. So the
// page carries on the bend that its last lines agree on.

import { PIXEL } from "../net/protocol.js";

/** @import { Motion } from "../net/motion.js" */
/** @import { Entity } from "../net/records.js" */

/** A published line cuts this deep inside a curve, so that it lasts longer. */
const CUT = 0.65 * PIXEL;
/** A greater change of step in a tick is a turn, which does not go on. */
const MAX_BEND = PIXEL / 2;

/** The bend along one axis. */
class Axis {
  /** @type {number} */
  #step;
  /** @type {number} */
  #tick;
  /** The change of step in a tick: between the last two lines, and as far as the last three agree. */
  #last = 0;
  #bend = 0;

  /** @param {number} step @param {number} tick */
  constructor(step, tick) {
    [this.#step, this.#tick] = [step, tick];
  }

  /** @param {number} step @param {number} tick */
  observe(step, tick) {
    if (step === this.#step || tick <= this.#tick) return;
    const bend = (step - this.#step) / (tick - this.#tick);
    const agreed = bend * this.#last > 0 ? Math.min(Math.abs(bend), Math.abs(this.#last)) : 0;
    this.#bend = agreed < MAX_BEND ? Math.sign(bend) * agreed : 0;
    this.#step = step;
    this.#tick = tick;
    this.#last = bend;
  }

  /** How far the curve is from the line at a tick. @param {number} known @param {number} tick */
  offset(known, tick) {
    const bend = Math.abs(this.#bend);
    // If the line has held for longer than the curve would let it, the curve has ended.
    return gapAfter(bend, known - this.#tick) > 2 * PIXEL ? 0 : Math.sign(this.#bend) * gapAfter(bend, tick - this.#tick);
  }
}

/** @param {number} bend @param {number} ticks */
const gapAfter = (bend, ticks) => (bend * ticks * ticks) / 2 - Math.sqrt(2 * bend * CUT) * ticks;

export class Curve {
  #x;
  #y;
  /** A loose entity is sent with its bend. */
  #loose = false;

  /** @param {Entity} entity */
  constructor({ stepX, stepY, tick }) {
    this.#x = new Axis(stepX, tick);
    this.#y = new Axis(stepY, tick);
  }

  /** Takes the entity's newest line. @param {Entity} entity */
  observe({ stepX, stepY, tick, loose }) {
    this.#loose = loose;
    this.#x.observe(stepX, tick);
    this.#y.observe(stepY, tick);
  }

  /** Moves a point of that line onto the curve. @param {number} known the newest snapshot's tick @param {number} tick @param {Motion} motion */
  bend(known, tick, motion) {
    if (this.#loose) return;
    motion.x += this.#x.offset(known, tick);
    motion.y += this.#y.offset(known, tick);
  }
}
