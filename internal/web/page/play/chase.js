// A chaser flies at the nearest ship, and the page knows where the ship will be.
// So it bends a near chaser's published line after it.

import { PIXEL } from "../net/protocol.js";
import { positionAt } from "../net/records.js";

/** @import { Kind } from "../net/catalogue.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Point } from "./prediction.js" */

/** From further away, a ship's moves hardly turn a chaser. */
const NEAR = 400 * PIXEL;
/** The cosine of the angle from the ship beyond which a chaser is taken to be going round a wall or a crowd. */
const AIMED = 0.8;
const NONE = Object.freeze({ x: 0, y: 0 });

/** It is used as a Curve is. */
export class Chase {
  #entity;
  #kind;
  /** The longest step that it has taken. */
  #top = 0;
  /** The centre of each living ship. @type {((tick: number) => Point)[]} */
  #ships = [];

  /** @param {Entity} entity @param {Kind} kind */
  constructor(entity, kind) {
    this.#entity = entity;
    this.#kind = kind;
  }

  /** Takes the entity's newest line. @param {Entity} entity @param {((tick: number) => Point)[]} ships */
  observe(entity, ships) {
    [this.#entity, this.#ships] = [entity, ships];
    this.#top = Math.max(this.#top, Math.hypot(entity.stepX, entity.stepY));
  }

  /** What to add to that line. @param {number} known the newest snapshot's tick @param {number} tick */
  offset(known, tick) {
    const { stepX, stepY } = this.#entity;
    const corner = positionAt(this.#entity, known);
    const start = { x: corner.x + this.#kind.width / 2, y: corner.y + this.#kind.height / 2 };
    let speed = Math.hypot(stepX, stepY);
    const caught = this.#kind.width / 2; // one that sits on the ship has stopped, and will follow it
    let [nearest, prey] = [NEAR, /** @type {((tick: number) => Point) | null} */ (null)];
    for (const ship of this.#ships) {
      const at = ship(known);
      const distance = Math.hypot(at.x - start.x, at.y - start.y);
      if (distance >= nearest) continue;
      nearest = distance;
      prey = distance < caught || (at.x - start.x) * stepX + (at.y - start.y) * stepY > AIMED * distance * speed ? ship : null;
    }
    if (!prey) return NONE;
    if (nearest < caught) speed = this.#top;

    let { x, y } = start;
    for (let t = known; t < tick; t++) {
      const to = prey(t + 1);
      const share = Math.min(1, (speed * Math.min(1, tick - t)) / Math.hypot(to.x - x, to.y - y));
      [x, y] = [x + (to.x - x) * share, y + (to.y - y) * share];
    }
    return { x: x - start.x - stepX * (tick - known), y: y - start.y - stepY * (tick - known) };
  }
}
