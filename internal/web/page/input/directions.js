import { AIMS, FULL_TILT, Key } from "../net/protocol.js";

/** @import { Point } from "../play/prediction.js" */

/** A stick counts along an axis within 67.5° of it, which makes eight equal sectors. */
const SECTOR = Math.sin(Math.PI / 8);

export const DIRECTIONS = Key.up | Key.down | Key.left | Key.right;
/** The keys that aim are held as the directions' bits, shifted by this. They are not sent. */
export const AIM_SHIFT = 16;

/** The keys that a stick stands for. @param {number} x @param {number} y @param {number} deadZone */
export function stickKeys(x, y, deadZone) {
  const length = Math.hypot(x, y);
  if (length < deadZone) return 0;
  const least = length * SECTOR;
  return (x > least ? Key.right : x < -least ? Key.left : 0) | (y > least ? Key.down : y < -least ? Key.up : 0);
}

/** The way that some keys point, or null. @param {number} keys */
export function wayOf(keys) {
  const held = (/** @type {number} */ key) => Number((keys & key) !== 0);
  const [x, y] = [held(Key.right) - held(Key.left), held(Key.down) - held(Key.up)];
  return x || y ? { x, y } : null;
}

/**
 * A stick's tilt, whose length rises from 0 at the edge of the dead zone to 1 at its reach. It is null inside the dead zone.
 * @param {number} x @param {number} y @param {number} deadZone @param {number} reach
 */
export function tiltOf(x, y, deadZone, reach) {
  const length = Math.hypot(x, y);
  const share = Math.min((length - deadZone) / (reach - deadZone), 1);
  return share > 0 ? { x: (x * share) / length, y: (y * share) / length } : null;
}

/** A tilt as a wire.Stick. @param {Point} tilt */
export const moveOf = ({ x, y }) => ({ moveX: Math.round(x * FULL_TILT) + 0, moveY: Math.round(y * FULL_TILT) + 0 });

/** A direction as a wire.Aim. @param {Point} way */
export const aimOf = ({ x, y }) => 1 + ((Math.round((Math.atan2(y, x) / (2 * Math.PI)) * AIMS) + AIMS) % AIMS);
