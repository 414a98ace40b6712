// A figure, with what one frame must pass on to the next.

import { Motion, length } from "../net/motion.js";
import { PIXEL } from "../net/protocol.js";
import { locate } from "../net/records.js";
import { Figure } from "./figure.js";

/** @import { Entity } from "../net/records.js" */
/** @import { Trajectory } from "../net/trajectory.js" */
/** @import { Chase } from "./chase.js" */
/** @import { Curve } from "./curve.js" */
/** @import { Point } from "./prediction.js" */
/** @import { Ribbon } from "./ribbon.js" */

/** A correction longer than this is a teleport, and is not eased. */
const TELEPORT = 320 * PIXEL;
/** A hazard this near to the ship is drawn where it is, and its corrections are eased in full from FAR on. In pixels. */
const NEAR = 60;
const FAR = 240;
/** Something that turns by more radians than this in a tick has jumped. */
const MAX_SWEEP = 0.1;

const scratch = new Motion();

export class Track extends Figure {
  /** The number of the last frame that it was in. */
  frame = 0;
  /** Its course, while only that has a say in where it is and how it looks. @type {Trajectory | null} */
  course = null;
  /** The tick from which its time may be up. */
  until = 0;
  /** How its way is bending. @type {Curve | Chase | null} */
  curve = null;
  /** @type {Ribbon | null} */
  way = null;
  /** The part of its corrections that is still to be eased, in length units. */
  #shiftX = 0;
  #shiftY = 0;
  /** How it was turning. @type {{angle: number, tick: number, rate: number} | null} */
  #sweep = null;

  get shifted() {
    return this.#shiftX !== 0 || this.#shiftY !== 0;
  }

  /** Moves it along its course. @param {Trajectory} course @param {number} tick */
  coast(course, tick) {
    course.locate(tick, scratch);
    this.x = scratch.x / PIXEL;
    this.y = scratch.y / PIXEL;
    if (course.straight) return;
    this.stepX = scratch.stepX;
    this.stepY = scratch.stepY;
    this.aim(tick);
  }

  /**
   * Says where an entity will be, if its way bends as this one's does.
   * @param {Entity} entity @param {number} known the newest snapshot's tick @param {number} tick @param {Motion} motion to fill in
   */
  forecast(entity, known, tick, motion) {
    locate(entity, tick, motion);
    this.curve?.bend(known, tick, motion);
  }

  /** Adds to what is to be eased. @param {Point} by @param {number} sign 1 or -1 */
  shift(by, sign) {
    this.#shiftX += sign * by.x;
    this.#shiftY += sign * by.y;
  }

  /** Adds where the last frame's knowledge would put it now. Taking off its new place leaves the correction. @param {number} known @param {number} tick */
  shiftToExpected(known, tick) {
    this.forecast(this.entity, known, tick, scratch);
    this.shift(scratch, 1);
  }

  /**
   * Lets its corrections fade, and moves the figure by what is left of them.
   * @param {number} fade the share that is left after this frame
   * @param {Point | null} ship the centre, in length units, of a ship that it could hurt
   * @param {boolean} shown false if the figure must stay where it truly is
   */
  ease(fade, ship, shown) {
    this.#shiftX *= fade;
    this.#shiftY *= fade;
    const distance = length(this.#shiftX, this.#shiftY);
    if (!(distance >= 1 && distance <= TELEPORT)) this.#shiftX = this.#shiftY = 0;
    if (!shown) return;
    let share = 1;
    if (ship) {
      const { x, y, width, height } = this;
      const gap = Math.max(Math.abs(x + width / 2 - ship.x / PIXEL) - width / 2, Math.abs(y + height / 2 - ship.y / PIXEL) - height / 2);
      share = Math.max(0, Math.min(1, (gap - NEAR) / (FAR - NEAR)));
    }
    this.x += (this.#shiftX * share) / PIXEL;
    this.y += (this.#shiftY * share) / PIXEL;
  }

  /** Carries the angle of something long on to a tick, since its ends move far as it turns. @param {number} known the newest snapshot's tick @param {number} tick */
  sweep(known, tick) {
    const sweep = (this.#sweep ??= { angle: this.angle, tick: known, rate: 0 });
    if (known > sweep.tick) {
      const turned = this.angle - sweep.angle;
      const rate = Math.atan2(Math.sin(turned), Math.cos(turned)) / (known - sweep.tick);
      sweep.rate = Math.abs(rate) > MAX_SWEEP ? 0 : rate;
    }
    sweep.angle = this.angle;
    sweep.tick = known;
    this.angle += sweep.rate * (tick - known);
  }
}
