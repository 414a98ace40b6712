// A chaser flies at the nearest ship, and the page knows where the ship will be.
// So it bends a near chaser's published line after it.

import { Motion, length } from "../net/motion.js";
import { PIXEL } from "../net/protocol.js";
import { locate } from "../net/records.js";

/** @import { Kind } from "../net/catalogue.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Point } from "./prediction.js" */

/** From further away, a ship's moves hardly turn a chaser. */
const NEAR = 400 * PIXEL;
/** The cosine of the angle from the ship beyond which a chaser is taken to be going round a wall or a crowd. */
const AIMED = 0.8;

const start = new Motion();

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
    this.#entity = entity;
    this.#ships = ships;
    this.#top = Math.max(this.#top, length(entity.stepX, entity.stepY));
  }

  /** Moves a point of that line onto the chase. @param {number} known the newest snapshot's tick @param {number} tick @param {Motion} motion */
  bend(known, tick, motion) {
    locate(this.#entity, known, start);
    const { stepX, stepY } = start;
    const { width, height } = this.#kind;
    let x = start.x + width / 2;
    let y = start.y + height / 2;
    let speed = length(stepX, stepY);
    const caught = width / 2; // one that sits on the ship has stopped, and will follow it
    let nearest = NEAR;
    /** @type {((tick: number) => Point) | null} */
    let prey = null;
    for (const ship of this.#ships) {
      const at = ship(known);
      const distance = length(at.x - x, at.y - y);
      if (distance >= nearest) continue;
      nearest = distance;
      prey = distance < caught || (at.x - x) * stepX + (at.y - y) * stepY > AIMED * distance * speed ? ship : null;
    }
    if (!prey || tick <= known) return;
    if (nearest < caught) speed = this.#top;

    for (let t = known; t < tick; t++) {
      const to = prey(t + 1);
      const share = Math.min(1, (speed * Math.min(1, tick - t)) / length(to.x - x, to.y - y));
      x += (to.x - x) * share;
      y += (to.y - y) * share;
    }
    motion.x = x - width / 2;
    motion.y = y - height / 2;
  }
}
