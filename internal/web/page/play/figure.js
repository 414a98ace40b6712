// What an entity's record and extras come to on the field.

import { headingAt, TURN } from "../net/course.js";
import { PIXEL, Role } from "../net/protocol.js";
import { BLANK, Extra } from "../net/records.js";

/** @import { Kind } from "../net/catalogue.js" */
/** @import { Motion } from "../net/motion.js" */
/** @import { Entity } from "../net/records.js" */

/**
 * What collides, at the centre of the box. Lengths are in pixels.
 * @typedef {Readonly<{shape: "box" | "circle" | "capsule", width: number, height: number, pierces: boolean}>} Hitbox
 */

const SHAPES = /** @type {const} */ (["box", "circle", "capsule", "box"]);

/** Something to draw. Lengths are in pixels of the field. An entity keeps its figure, which each frame changes in place. */
export class Figure {
  /** @type {Entity} */
  entity = BLANK;
  /** An index into the kind's. */
  look = 0;
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Clockwise, in radians. */
  angle = 0;
  /** In length units, as in an entity. */
  stepX = 0;
  stepY = 0;
  /** Null if it is the whole box. @type {Hitbox | null} */
  hitbox = null;
  /** The player's ship, or one of its shots. */
  own = false;
  /** Whether a stance has its hitbox marked. */
  showHitbox = false;
  /** The x and y of each point along the middle of a curved laser, from its head. @type {number[] | null} */
  ribbon = null;
  /** 1 when hurt, fading to 0. */
  flash = 0;

  /** @param {Kind} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** Makes it an entity as that is at a tick. @param {Entity} entity @param {Motion} motion of its corner @param {number} tick */
  pose(entity, motion, tick) {
    const { extras } = entity;
    const { kind } = this;
    this.look = entity.look;
    this.x = motion.x / PIXEL;
    this.y = motion.y / PIXEL;
    this.stepX = motion.stepX;
    this.stepY = motion.stepY;
    this.width = (kind.width + extras[Extra.width]) / PIXEL;
    this.height = (kind.height + extras[Extra.height]) / PIXEL;
    if (entity !== this.entity) this.hitbox = hitboxOf(extras[Extra.hitbox], this.width, this.height);
    this.entity = entity;
    this.aim(tick);
  }

  /** Sets its angle, which may follow its step. @param {number} tick */
  aim(tick) {
    const { entity: { angle, extras, trajectory }, stepX, stepY } = this;
    this.angle = (angle / 256 + extras[Extra.angle] / 65536) * 2 * Math.PI;
    if (!trajectory?.row.facing) return;
    const still = stepX === 0 && stepY === 0;
    this.angle += still ? (headingAt(trajectory.row, trajectory.ageAt(Math.floor(tick))) / TURN) * 2 * Math.PI : Math.atan2(stepY, stepX);
    if (this.kind.role === Role.enemyMissile) this.angle += Math.PI;
  }
}

/** The last that was made, which the next bullet of a volley can share. @type {Hitbox | null} */
let lastHitbox = null;

/** @param {number} packed @param {number} boxWidth @param {number} boxHeight @returns {Hitbox | null} */
function hitboxOf(packed, boxWidth, boxHeight) {
  if (packed === 0) return null;
  const shape = SHAPES[packed & 3];
  const pierces = (packed & 4) !== 0;
  let width = (packed >> 3) & 8191 || boxWidth;
  let height = (packed >> 16) & 8191 || boxHeight;
  if (shape === "circle") width = height = Math.min(width, height);
  const last = lastHitbox;
  if (last?.shape === shape && last.width === width && last.height === height && last.pierces === pierces) return last;
  return (lastHitbox = { shape, width, height, pierces });
}
