// A homing bullet looks at the nearest ship ten times a second, and turns towards it:
// seen.Home in Go, to the last bit. So a snapshot need only say where the ships were.

import { cos, normal, restarted, sin, TURN } from "./course.js";
import { Malformed } from "./msgpack.js";
import { SECOND } from "./protocol.js";
import { readRows } from "./trajectory.js";

/** @import { Kind } from "./catalogue.js" */
/** @import { Row, Trajectory } from "./trajectory.js" */

/** @typedef {Map<number, {x: number, y: number}[]>} Targets the centres of the living ships, by tick */

/** The game time between two looks. */
export const INTERVAL = SECOND / 10;
/** The low bits of value 3 count the looks to come, up to this many. */
export const MAX_LOOKS = 15;
const DEGREE = TURN / 360;
const MAX_TARGET_AGE = 128;
const MAX_TARGETS = 255;
const MAX_REACH = 2 ** 32;

/** @param {number[]} numbers of a section @param {number} tick @returns {Targets} */
export function readTargets(numbers, tick) {
  /** @type {Targets} */
  const targets = new Map();
  for (const row of readRows(numbers, tick)) {
    const centres = targets.get(row.tick) ?? [];
    if (tick - row.tick >= MAX_TARGET_AGE || centres.length === MAX_TARGETS) throw new Malformed("a target is out of range");
    centres.push({ x: row.x, y: row.y });
    targets.set(row.tick, centres);
  }
  return targets;
}

/** The direction of a vector: fixed.Vec.Angle. @param {number} wayX @param {number} wayY */
function angleOf(wayX, wayY) {
  const [x, y] = [Math.abs(wayX), Math.abs(wayY)];
  let a = x === 0 && y !== 0 ? TURN / 4 : 0;
  for (let step = 64 * DEGREE; step > 0 && x !== 0 && y !== 0; step >>= 1) {
    if (a + step < TURN / 4 && x * sin(a + step) <= y * cos(a + step)) a += step;
  }
  if (wayX < 0) a = TURN / 2 - a;
  return normal(wayY < 0 ? -a : a);
}

/** A row with the course that follows a look in the direction aim. @param {Row} row @param {number} aim @returns {Row} */
export function turnedTowards(row, aim) {
  const most = ((row.value3 >> 4) * DEGREE) / 256;
  const course = restarted(row);
  const off = normal(aim - course.heading + TURN / 2) - TURN / 2;
  const turn = Math.abs(off) < DEGREE / 2 ? 0 : Math.max(-most, Math.min(most, (off * SECOND) / INTERVAL));
  return { ...row, ...course, turn, turnFor: INTERVAL };
}

/** Whether a trajectory homes, and is due a look before a tick. @param {Trajectory} trajectory @param {number} tick */
export function looksBefore(trajectory, tick) {
  const { value3, turnFor, pace } = trajectory.row;
  return value3 > 0 && (value3 & MAX_LOOKS) !== 0 && turnFor === INTERVAL && pace > 0 && trajectory.ageAt(tick - 1) >= INTERVAL;
}

/**
 * The row after the look that is due before a tick, or null if there is none or it has no target.
 * @param {Trajectory} trajectory @param {number} before @param {Kind | undefined} kind @param {Targets} targets
 * @returns {Row | null}
 */
export function look(trajectory, before, kind, targets) {
  const { tick, age, pace } = trajectory.row;
  const wait = Math.ceil((INTERVAL - age) / pace);
  if (!kind || !looksBefore(trajectory, before) || wait < 0 || tick + wait >= before) return null;
  const row = trajectory.rowAt(tick + wait);
  const centreX = row.x + Math.trunc((kind.width + row.width) / 2);
  const centreY = row.y + Math.trunc((kind.height + row.height) / 2);
  let [least, nearest] = [Infinity, /** @type {{x: number, y: number} | null} */ (null)];
  for (const ship of targets.get(row.tick + 1) ?? []) {
    const [x, y] = [Math.abs(ship.x - centreX), Math.abs(ship.y - centreY)];
    const distance = (x >>> 10) ** 2 + (y >>> 10) ** 2;
    if (Math.max(x, y) < MAX_REACH && distance < least) [least, nearest] = [distance, ship];
  }
  if (!nearest) return null;
  const next = turnedTowards(row, angleOf(nearest.x - centreX, nearest.y - centreY));
  next.serial++;
  if ((row.value3 & MAX_LOOKS) < MAX_LOOKS) next.value3--;
  return next;
}
