// The integer rule by which a bullet flies: wire.Course, to the last bit. Every
// product stays below 2^53 for the courses that a server publishes. Nothing here
// uses %, which is slow for numbers that are not held as small integers.

import { Motion } from "./motion.js";
import { ONE, SECOND } from "./protocol.js";

/**
 * @typedef {object} Course
 * @property {number} heading
 * @property {number} speed
 * @property {number} turn
 * @property {number} turnFor
 * @property {number} accel
 * @property {number} limit
 * @property {number} driftX
 * @property {number} driftY
 * @property {number} pullX
 * @property {number} pullY
 * @property {number} age
 */

const SINE_STEP = 2 ** 18;
/** Angle units in a full turn. */
export const TURN = 360 * 2 ** 20;

/** The sine at every SINE_STEP of a turn, in millionths. */
const SINES = new Int32Array(1441);
for (let i = 0; i <= 360; i++) {
  const unit = 1n << 30n;
  const x = (1_686_629_713n * BigInt(i)) / 360n;
  let sum = 0n;
  for (let term = x, n = 2n; term !== 0n; n += 2n) {
    sum += term;
    term = (((-term * x) / unit) * x) / unit / (n * (n + 1n));
  }
  const sine = Number((sum * BigInt(ONE) + unit / 2n) / unit);
  SINES[i] = SINES[720 - i] = sine;
  SINES[720 + i] = SINES[1440 - i] = -sine;
}

/** The same direction, from 0 up to TURN. @param {number} angle */
export const normal = (angle) => angle - Math.floor(angle / TURN) * TURN;

/** @param {number} angle from 0 up to TURN */
export function sin(angle) {
  const i = Math.floor(angle / SINE_STEP);
  const part = angle - i * SINE_STEP;
  return Math.trunc((SINES[i] * (SINE_STEP - part) + SINES[i + 1] * part) / SINE_STEP);
}

/** @param {number} angle from 0 up to TURN */
export const cos = (angle) => sin(normal(angle + TURN / 4));

/** What a rate a second comes to in a time, rounded towards 0. @param {number} rate @param {number} time */
function over(rate, time) {
  if (rate === 0) return 0;
  const whole = Math.trunc(rate / SECOND);
  return whole * time + Math.trunc(((rate - whole * SECOND) * time) / SECOND);
}

/** @param {Course} c @param {number} age */
export const headingAt = (c, age) => normal(c.heading + over(c.turn, c.turnFor > 0 ? Math.min(age, c.turnFor) : age));

/** @param {Course} c @param {number} age */
function speedAt(c, age) {
  const gained = over(c.accel, age);
  return c.speed + Math.min(Math.max(c.limit - c.speed, -gained), gained);
}

/** @param {Course} c @param {number} age */
export function velocityAt(c, age) {
  const motion = new Motion();
  setStep(motion, c, age, 1);
  return { x: motion.stepX, y: motion.stepY };
}

/** Sets a motion's step to that of a course. @param {Motion} motion @param {Course} c @param {number} age @param {number} pace the game time of a tick */
export function setStep(motion, c, age, pace) {
  const heading = headingAt(c, age);
  const speed = speedAt(c, age);
  motion.stepX = (Math.trunc((speed * cos(heading)) / ONE) + c.driftX + over(c.pullX, age)) * pace;
  motion.stepY = (Math.trunc((speed * sin(heading)) / ONE) + c.driftY + over(c.pullY, age)) * pace;
}

/** What is left of a course, restated from age 0. @param {Course} c @returns {Course} */
export function restarted(c) {
  const { age } = c;
  const now = {
    ...c, heading: headingAt(c, age), speed: speedAt(c, age), age: 0,
    driftX: c.driftX + over(c.pullX, age), driftY: c.driftY + over(c.pullY, age),
  };
  if (c.turnFor > age) now.turnFor -= age;
  else if (c.turnFor > 0) now.turn = now.turnFor = 0;
  if (now.speed === c.limit) now.accel = now.limit = 0;
  return now;
}
