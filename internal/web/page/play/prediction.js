// Plays the own ship forward from a snapshot, in the server's exact units.

import { Key, ONE } from "../net/protocol.js";
import { Gun } from "./gun.js";

/** @import { Catalogue, Kind, Shot } from "../net/catalogue.js" */
/** @import { Helm } from "../net/messages.js" */
/** @import { KeyChange } from "./keylog.js" */

/** @typedef {{x: number, y: number}} Point */

/** A shot with its corner at x, y at a tick. @typedef {Point & {tick: number, shot: Shot | null}} Fired null is the built-in missile */

/**
 * All that a prediction starts from.
 * @typedef {object} Start
 * @property {Catalogue} catalogue
 * @property {Kind} ship
 * @property {number} speed of the game, in percent, which is also the game time of a tick
 * @property {number} tick
 * @property {Point} at
 * @property {Helm} helm
 * @property {number} keys in force at `tick`
 */

/**
 * The helm that a snapshot stands for when it has none.
 * @param {Catalogue} catalogue @param {number} reload in game time
 * @returns {Helm}
 */
export function plainHelm({ shipSpeed }, reload) {
  const loadout = { speed: shipSpeed, weapon: 0, level: 0 };
  return { reload, now: loadout, charge: 0, due: 0, next: loadout };
}

/**
 * @param {Start} start
 * @param {KeyChange[]} changes not yet in force at the start
 * @param {number} until the last tick to play
 * @returns {{path: Point[], shots: Fired[]}} path[i] is the ship at start.tick + i
 */
export function predict({ catalogue, ship, speed: delta, tick, at, helm, keys }, changes, until) {
  const path = [at];
  const shots = [];
  const gun = new Gun(catalogue, helm, delta);
  const switchAt = helm.due > 0 ? tick + Math.ceil(helm.due / delta) : Infinity;
  let { x, y } = at;
  let next = 0;
  const held = (/** @type {number} */ key) => (keys & key ? 1 : 0);

  while (++tick <= until) {
    if (next < changes.length && changes[next].tick <= tick) keys = changes[next++].keys;
    const loadout = tick < switchAt ? helm.now : helm.next;
    let { speed } = loadout;
    for (const button of catalogue.buttons) {
      if (button.speed !== 0 && held(button.key)) speed = Number((BigInt(speed) * BigInt(button.speed)) / BigInt(ONE));
    }
    x = Math.max(0, Math.min(catalogue.width - ship.width, x + speed * delta * (held(Key.right) - held(Key.left))));
    y = Math.max(0, Math.min(catalogue.height - ship.height, y + speed * delta * (held(Key.down) - held(Key.up))));
    path.push({ x, y });

    for (const shot of gun.trigger(loadout, keys)) {
      // The built-in missile flies its first step in the tick of its birth, and a bullet in the next.
      const offset = shot ?? { x: catalogue.missileOffset.x + catalogue.missileSpeed * delta, y: catalogue.missileOffset.y };
      shots.push({ tick, x: x + offset.x, y: y + offset.y, shot });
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
