// What an entity's record and extras come to on the field.

import { headingAt, TURN } from "../net/course.js";
import { Motion } from "../net/motion.js";
import { PIXEL, Role } from "../net/protocol.js";
import { Extra, locate } from "../net/records.js";

/** @import { Kind } from "../net/catalogue.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Point } from "./prediction.js" */

/**
 * What collides, at the centre of the box. Lengths are in pixels.
 * @typedef {{shape: "box" | "circle" | "capsule", width: number, height: number, pierces: boolean}} Hitbox
 */

/**
 * Something to draw. Lengths are in pixels of the field.
 * @typedef {object} Figure
 * @property {Entity} entity
 * @property {Kind} kind
 * @property {number} look an index into the kind's
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} angle clockwise, in radians
 * @property {number} stepX in length units, as in an entity
 * @property {number} stepY
 * @property {Hitbox | null} hitbox null if it is the whole box
 * @property {boolean} own the player's ship, or one of its shots
 * @property {boolean} [showHitbox] whether a stance has its hitbox marked
 * @property {number[]} [ribbon] the x and y of each point along the middle of a curved laser, from its head
 * @property {number} flash 1 when hurt, fading to 0
 */

const SHAPES = /** @type {const} */ (["box", "circle", "capsule", "box"]);

/**
 * An entity as it is at a tick, with its corner at a point.
 * @param {Entity} entity @param {Kind} kind @param {Point} at @param {number} tick @param {boolean} own
 * @returns {Figure}
 */
export function figureOf(entity, kind, at, tick, own) {
  const { extras, trajectory } = entity;
  const width = (kind.width + extras[Extra.width]) / PIXEL;
  const height = (kind.height + extras[Extra.height]) / PIXEL;
  const motion = new Motion();
  locate(entity, tick, motion);
  const step = { x: motion.stepX, y: motion.stepY };
  let angle = (entity.angle / 256 + extras[Extra.angle] / 65536) * 2 * Math.PI;
  if (trajectory?.row.facing) {
    const still = step.x === 0 && step.y === 0;
    angle += still ? (headingAt(trajectory.row, trajectory.ageAt(Math.floor(tick))) / TURN) * 2 * Math.PI : Math.atan2(step.y, step.x);
    if (kind.role === Role.enemyMissile) angle += Math.PI;
  }
  const hitbox = hitboxOf(extras[Extra.hitbox], width, height);
  return { entity, kind, look: entity.look, x: at.x / PIXEL, y: at.y / PIXEL, width, height, angle, stepX: step.x, stepY: step.y, hitbox, own, flash: 0 };
}

/** @param {number} packed @param {number} boxWidth @param {number} boxHeight @returns {Hitbox | null} */
function hitboxOf(packed, boxWidth, boxHeight) {
  if (packed === 0) return null;
  const shape = SHAPES[packed & 3];
  let width = (packed >> 3) & 8191 || boxWidth;
  let height = (packed >> 16) & 8191 || boxHeight;
  if (shape === "circle") width = height = Math.min(width, height);
  return { shape, width, height, pierces: (packed & 4) !== 0 };
}
