// Plays the own ship forward from a snapshot, in the server's exact units.

import { Key } from "../net/protocol.js";

/** @import { Catalogue, Kind } from "../net/messages.js" */
/** @import { KeyChange } from "./keylog.js" */

/** @typedef {{x: number, y: number}} Point */

/**
 * All that a prediction starts from.
 * @typedef {object} Start
 * @property {Catalogue} catalogue
 * @property {Kind} ship
 * @property {number} speed of the game, in percent
 * @property {number} tick
 * @property {Point} at
 * @property {number} reload
 * @property {number} keys in force at `tick`
 */

/**
 * @param {Start} start
 * @param {KeyChange[]} changes not yet in force at the start
 * @param {number} until the last tick to play
 * @returns {{path: Point[], shots: (Point & {tick: number})[]}} path[i] is the ship at start.tick + i
 */
export function predict({ catalogue, ship, speed, tick, at, reload, keys }, changes, until) {
  const step = catalogue.shipSpeed * speed;
  const path = [at];
  const shots = [];
  let { x, y } = at;
  let wait = reload * speed; // game time until the ship can fire
  let next = 0;
  const held = (/** @type {number} */ key) => (keys & key ? 1 : 0);

  while (++tick <= until) {
    if (next < changes.length && changes[next].tick <= tick) keys = changes[next++].keys;
    x = Math.max(0, Math.min(catalogue.width - ship.width, x + step * (held(Key.right) - held(Key.left))));
    y = Math.max(0, Math.min(catalogue.height - ship.height, y + step * (held(Key.down) - held(Key.up))));
    path.push({ x, y });

    wait = wait > 0 ? wait - speed : 0;
    if (wait <= 0 && held(Key.shoot)) {
      shots.push({ tick, x: x + catalogue.missileOffset.x, y: y + catalogue.missileOffset.y });
      wait += catalogue.fireInterval;
    }
  }
  return { path, shots };
}

/**
 * Where the ship is between two ticks.
 * @param {Point[]} path @param {number} index may have a fraction
 */
export function along(path, index) {
  const i = Math.max(0, Math.min(path.length - 1, index));
  const a = path[Math.floor(i)];
  const b = path[Math.ceil(i)];
  return { x: a.x + (b.x - a.x) * (i % 1), y: a.y + (b.y - a.y) * (i % 1) };
}
