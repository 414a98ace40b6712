import { Key } from "../net/protocol.js";

/** A stick counts along an axis within 67.5° of it, which makes eight equal sectors. */
const SECTOR = Math.sin(Math.PI / 8);

const DIRECTIONS = Key.up | Key.down | Key.left | Key.right;

/** The keys that a stick stands for. @param {number} x @param {number} y @param {number} deadZone */
export function stickKeys(x, y, deadZone) {
  const length = Math.hypot(x, y);
  if (length < deadZone) return 0;
  const least = length * SECTOR;
  return (x > least ? Key.right : x < -least ? Key.left : 0) | (y > least ? Key.down : y < -least ? Key.up : 0);
}

/** Turns directions on the screen into those of a field that is drawn upright. @param {number} keys */
export function turnKeys(keys) {
  const pairs = [[Key.up, Key.right], [Key.down, Key.left], [Key.left, Key.up], [Key.right, Key.down]];
  return pairs.reduce((turned, [screen, field]) => (keys & screen ? turned | field : turned), keys & ~DIRECTIONS);
}
