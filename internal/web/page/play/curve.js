// An enemy is published as a straight line, which is replaced when it has strayed
// by a pixel. By the present, one that flies a curve is far from that line. So the
// page carries on the bend that its last lines agree on.

import { PIXEL } from "../net/protocol.js";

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
    [this.#step, this.#tick, this.#last] = [step, tick, bend];
  }

  /** How far the curve is from the line at a tick. @param {number} known @param {number} tick */
  offset(known, tick) {
    const bend = Math.abs(this.#bend);
    const after = (/** @type {number} */ ticks) => (bend * ticks * ticks) / 2 - Math.sqrt(2 * bend * CUT) * ticks;
    // If the line has held for longer than the curve would let it, the curve has ended.
    return after(known - this.#tick) > 2 * PIXEL ? 0 : Math.sign(this.#bend) * after(tick - this.#tick);
  }
}

export class Curve {
  #x;
  #y;

  /** @param {Entity} entity */
  constructor({ stepX, stepY, tick }) {
    this.#x = new Axis(stepX, tick);
    this.#y = new Axis(stepY, tick);
  }

  /** Takes the entity's newest line. @param {Entity} entity */
  observe({ stepX, stepY, tick }) {
    this.#x.observe(stepX, tick);
    this.#y.observe(stepY, tick);
  }

  /** What to add to that line. @param {number} known the newest snapshot's tick @param {number} tick */
  offset(known, tick) {
    return { x: this.#x.offset(known, tick), y: this.#y.offset(known, tick) };
  }
}
