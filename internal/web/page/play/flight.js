// The rule by which a ship flies: net/wire/flight.go, to the last bit.

import { cos, normal, sin, TURN } from "../net/course.js";
import { AIMS, FULL_TILT, Key, ONE, SECOND } from "../net/protocol.js";
import { slide } from "./terrain.js";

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
 * @property {import("./terrain.js").Placed[]} terrain
 */

const MAX_SPEED = 2 ** 24;
const FINE = 1000;
const STILL = Object.freeze({ x: 0, y: 0 });

/** The flight of a ship in a game with no aim, no turning, no acceleration and no dash. @type {Flight} */
export const AT_REST = Object.freeze({ turn: 0, velocity: STILL, dashWait: 0, dashHeld: false, dashLeft: 0, dashVelocity: STILL });

/** Go's division of integers. @param {number} a @param {number} b */
export const divide = (a, b) => (a - (a % b)) / b + 0;

/** fixed.Scale. @param {number} n @param {number} ratio */
export const scale = (n, ratio) => divide(n, ONE) * ratio + divide((n % ONE) * ratio, ONE) + 0;

/** @param {number} n */
const root = (n) => Math.floor(Math.sqrt(n));

/** @param {number} n @param {number} least @param {number} most */
const within = (n, least, most) => Math.min(Math.max(n, least), most);

/** The direction that a ship points in. @param {Catalogue} catalogue @param {Flight} flight */
const facing = ({ forward }, { turn }) => normal(forward + turn);

/** The direction of an aim that is not 0. @param {number} aim */
export const angleOf = (aim) => (aim - 1) * (TURN / AIMS);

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
 * @returns {{flight: Flight, to: Point, wrapped: boolean, dashed: boolean}}
 */
export function fly(catalogue, before, t) {
  const { controls } = catalogue;
  let { x, y } = direction(t.input);
  const flight = { ...before, turn: turn(catalogue, before, x, t) };
  let v = controls.turn ? thrust(catalogue, flight, -y, t) : steer(controls, flight, x, y, t);
  if (controls.turn) x = y = 0;
  let lasts = t.delta;
  const dashing = catalogue.dash.key ? dash(catalogue, flight, x, y, t) : 0;
  if (dashing > 0) [v, lasts] = [flight.dashVelocity, dashing];
  if (flight.dashLeft === 0) flight.dashVelocity = STILL;

  const step = { x: v.x * lasts, y: v.y * lasts };
  const slid = slide(t.terrain, t.at, t.size, step);
  const { min, max } = t.bounds;
  const keep = controls.wrap ? wrap : within;
  const to = { x: keep(slid.x, min.x, max.x - t.size.x), y: keep(slid.y, min.y, max.y - t.size.y) };
  const end = controls.wrap ? slid : to;
  flight.velocity = { x: end.x === t.at.x + step.x ? flight.velocity.x : 0, y: end.y === t.at.y + step.y ? flight.velocity.y : 0 };
  return { flight, to, wrapped: end.x !== to.x || end.y !== to.y, dashed: dashing > 0 };
}

/** The keys' direction plus the stick's, in percent along each axis. @param {Input} input */
function direction({ keys, moveX, moveY }) {
  /** @param {number} tilt @param {number} less @param {number} more */
  const axis = (tilt, less, more) => within(tilt - (keys & less ? FULL_TILT : 0) + (keys & more ? FULL_TILT : 0), -FULL_TILT, FULL_TILT);
  return { x: axis(moveX, Key.left, Key.right), y: axis(moveY, Key.up, Key.down) };
}

/** @param {number} n @param {number} first @param {number} last */
function wrap(n, first, last) {
  const span = Math.max(last - first, 0) + 1;
  return first + ((((n - first) % span) + span) % span);
}

/** How far the ship is turned after the tick. @param {Catalogue} catalogue @param {Flight} flight @param {number} x @param {FlightTick} t */
function turn(catalogue, flight, x, { input, delta }) {
  const most = divide(catalogue.controls.turn * delta, SECOND);
  let by = divide(most * x, FULL_TILT);
  if (by === 0 && input.aim !== 0) {
    by = normal(angleOf(input.aim) - facing(catalogue, flight) + TURN / 2) - TURN / 2;
    if (catalogue.controls.turn) by = within(by, -most, most);
  }
  return normal(flight.turn + by);
}

/** @param {Catalogue} catalogue @param {Flight} flight @param {number} power @param {FlightTick} t */
function thrust(catalogue, flight, power, t) {
  const { accel, drag } = catalogue.controls;
  const [speed, ahead] = [Math.min(t.speed, MAX_SPEED), facing(catalogue, flight)];
  if (!accel) return along(ahead, divide(speed * power, FULL_TILT));
  const push = along(ahead, divide(gain(accel, t.delta) * power, FULL_TILT));
  const v = power === 0 ? approach(flight.velocity, STILL, gain(drag, t.delta)) : { x: flight.velocity.x + push.x, y: flight.velocity.y + push.y };
  return (flight.velocity = approach(STILL, v, speed));
}

/** @param {Catalogue["controls"]} controls @param {Flight} flight @param {number} x @param {number} y @param {FlightTick} t */
function steer({ analog, accel, drag }, flight, x, y, t) {
  const speed = accel ? Math.min(t.speed, MAX_SPEED) : t.speed;
  let want = { x: divide(speed * x, FULL_TILT), y: divide(speed * y, FULL_TILT) };
  if (analog && x * x + y * y > FULL_TILT ** 2) want = towards(x, y, speed);
  if (!accel) return want;
  return (flight.velocity = approach(flight.velocity, want, gain(x === 0 && y === 0 ? drag : accel, t.delta)));
}

/** The speed that a rate gives in a time, rounded up. @param {number} rate @param {number} time */
const gain = (rate, time) => divide(rate * time + SECOND - 1, SECOND);

/** The velocity nearest to want that differs from v by no more than most. @param {Point} v @param {Point} want @param {number} most */
function approach(v, want, most) {
  const [dx, dy] = [want.x - v.x, want.y - v.y];
  const gap = root(dx * dx + dy * dy);
  return gap > most ? { x: v.x + divide(dx * most, gap), y: v.y + divide(dy * most, gap) } : want;
}

/** fixed.Angle.Velocity. @param {number} angle @param {number} speed */
const along = (angle, speed) => ({ x: scale(speed, cos(angle)), y: scale(speed, sin(angle)) });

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
    [flight.dashLeft, flight.dashWait, flight.dashHeld] = [time, time + cooldown, true];
    flight.dashVelocity = x === 0 && y === 0 ? along(facing(catalogue, flight), speed) : towards(x, y, speed);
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
