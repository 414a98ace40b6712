// The rule by which a ship flies: net/wire/flight.go, to the last bit.

import { cos, normal, sin, TURN } from "../net/course.js";
import { AIMS, FULL_TILT, Key, ONE, SECOND } from "../net/protocol.js";

/** @import { Catalogue } from "../net/catalogue.js" */
/** @import { Flight, Loadout } from "../net/messages.js" */
/** @import { Input } from "./inputlog.js" */
/** @import { Point } from "./prediction.js" */

/**
 * All else that decides where a ship goes in one tick.
 * @typedef {object} FlightTick
 * @property {Point} at the box's corner at the start of the tick
 * @property {Point} size
 * @property {Input} input
 * @property {number} speed that of the loadout, in its stance
 * @property {number} delta the game time of the tick
 * @property {{min: Point, max: Point}} bounds the area that the box stays in
 * @property {(at: Point, size: Point, step: Point) => Point} slide where the terrain lets a step end
 */

const MAX_SPEED = 2 ** 24;
const FINE = 1000;
const STILL = Object.freeze({ x: 0, y: 0 });

/** The flight of a ship in a game with no aim, no acceleration and no dash. @type {Flight} */
export const AT_REST = Object.freeze({ aim: 0, velocity: STILL, dashWait: 0, dashHeld: false, dashLeft: 0, dashVelocity: STILL });

/** Go's division of integers. @param {number} a @param {number} b */
export const divide = (a, b) => (a - (a % b)) / b + 0;

/** fixed.Scale. @param {number} n @param {number} ratio */
export const scale = (n, ratio) => divide(n, ONE) * ratio + divide((n % ONE) * ratio, ONE) + 0;

/** @param {number} n */
const root = (n) => Math.floor(Math.sqrt(n));

/** The direction that a ship points in. @param {Catalogue} catalogue @param {number} aim */
export const facing = ({ forward }, aim) => (aim === 0 ? normal(forward) : (aim - 1) * (TURN / AIMS));

/** A loadout as the stances of the held keys change it. @param {Catalogue} catalogue @param {Loadout} loadout @param {number} keys */
export function inStance({ stances }, { speed, weapon, level }, keys) {
  for (const stance of stances) {
    if (keys & stance.key && stance.speed !== 0) speed = scale(speed, stance.speed);
    if (keys & stance.key && stance.weapon !== 0) weapon = stance.weapon;
  }
  return { speed, weapon, level };
}

/**
 * Flies a living ship for one tick, and changes nothing.
 * @param {Catalogue} catalogue @param {Flight} before @param {FlightTick} t
 * @returns {{flight: Flight, to: Point, dashed: boolean}}
 */
export function fly(catalogue, before, t) {
  const flight = { ...before, aim: t.input.aim || before.aim };
  const { x, y } = direction(t.input);
  let v = velocity(catalogue.controls, flight, x, y, t);
  let lasts = t.delta;
  const dashing = catalogue.dash.key ? dash(catalogue, flight, x, y, t) : 0;
  if (dashing > 0) [v, lasts] = [flight.dashVelocity, dashing];
  if (flight.dashLeft === 0) flight.dashVelocity = STILL;

  const step = { x: v.x * lasts, y: v.y * lasts };
  const slid = t.slide(t.at, t.size, step);
  const { min, max } = t.bounds;
  const to = { x: Math.min(Math.max(slid.x, min.x), max.x - t.size.x), y: Math.min(Math.max(slid.y, min.y), max.y - t.size.y) };
  flight.velocity = { x: to.x === t.at.x + step.x ? flight.velocity.x : 0, y: to.y === t.at.y + step.y ? flight.velocity.y : 0 };
  return { flight, to, dashed: dashing > 0 };
}

/** The keys' direction plus the stick's, in percent along each axis. @param {Input} input */
function direction({ keys, moveX, moveY }) {
  /** @param {number} tilt @param {number} less @param {number} more */
  const axis = (tilt, less, more) => Math.min(Math.max(tilt - (keys & less ? FULL_TILT : 0) + (keys & more ? FULL_TILT : 0), -FULL_TILT), FULL_TILT);
  return { x: axis(moveX, Key.left, Key.right), y: axis(moveY, Key.up, Key.down) };
}

/** @param {Catalogue["controls"]} controls @param {Flight} flight @param {number} x @param {number} y @param {FlightTick} t */
function velocity({ analog, accel, drag }, flight, x, y, t) {
  const speed = accel ? Math.min(t.speed, MAX_SPEED) : t.speed;
  let want = { x: divide(speed * x, FULL_TILT), y: divide(speed * y, FULL_TILT) };
  if (analog && x * x + y * y > FULL_TILT ** 2) want = towards(x, y, speed);
  if (!accel) return want;

  const gain = divide((x === 0 && y === 0 ? drag : accel) * t.delta + SECOND - 1, SECOND);
  const now = flight.velocity;
  const [dx, dy] = [want.x - now.x, want.y - now.y];
  const gap = root(dx * dx + dy * dy);
  if (gap > gain) want = { x: now.x + divide(dx * gain, gap), y: now.y + divide(dy * gain, gap) };
  flight.velocity = want;
  return want;
}

/**
 * Begins a dash if one is wanted and ready, and returns how much of the tick is spent in one.
 * @param {Catalogue} catalogue @param {Flight} flight @param {number} x @param {number} y @param {FlightTick} t
 */
function dash(catalogue, flight, x, y, { input, delta }) {
  const { key, speed, time, cooldown } = catalogue.dash;
  const held = (input.keys & key) !== 0;
  flight.dashWait = Math.max(flight.dashWait - delta, 0);
  flight.dashHeld &&= held;
  if (held && !flight.dashHeld && flight.dashWait === 0 && flight.dashLeft === 0) {
    const ahead = facing(catalogue, flight.aim);
    [flight.dashLeft, flight.dashWait, flight.dashHeld] = [time, time + cooldown, true];
    flight.dashVelocity = x === 0 && y === 0 ? { x: scale(speed, cos(ahead)), y: scale(speed, sin(ahead)) } : towards(x, y, speed);
  }
  const lasts = Math.min(flight.dashLeft, delta);
  flight.dashLeft -= lasts;
  return lasts;
}

/** @param {number} x @param {number} y @param {number} speed */
function towards(x, y, speed) {
  const length = root((x * x + y * y) * FINE * FINE);
  return { x: divide(speed * x * FINE, length), y: divide(speed * y * FINE, length) };
}
