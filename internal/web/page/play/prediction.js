// Plays the own ship forward from a snapshot, in the server's exact units.

import { AT_REST, fly, inStance } from "./flight.js";
import { Gun, turned } from "./gun.js";
import { place } from "./terrain.js";

/** @import { Catalogue, Kind, Shot } from "../net/catalogue.js" */
/** @import { Helm } from "../net/messages.js" */
/** @import { Change, Input } from "./inputlog.js" */

/** @typedef {{x: number, y: number}} Point */

/** A shot with its corner at x, y at a tick, from a ship that was turned by an angle. @typedef {Point & {tick: number, shot: Shot, turn: number}} Fired */

/**
 * All that a prediction starts from.
 * @typedef {object} Start
 * @property {Catalogue} catalogue
 * @property {Kind} ship
 * @property {number} speed of the game, in percent, which is also the game time of a tick
 * @property {number} tick
 * @property {Point} at
 * @property {Helm} helm
 * @property {import("./camera.js").Area} [bounds] where the ship must stay, if not anywhere on the field
 * @property {import("./terrain.js").Shown[]} maps
 * @property {Input} input in force at `tick`
 */

/**
 * The helm that a snapshot stands for when it has none.
 * @param {Catalogue} catalogue @param {number} reload in game time
 * @returns {Helm}
 */
export function plainHelm({ shipSpeed }, reload) {
  return { now: { speed: shipSpeed, weapon: 1, level: 1 }, reload, charge: 0, protection: 0, flight: AT_REST, coming: [] };
}

/**
 * path[i] is the ship at start.tick + i. The rest is as of the last tick.
 * @param {Start} start
 * @param {Change[]} changes not yet in force at the start
 * @param {number} until the last tick to play
 */
export function predict(start, changes, until) {
  const { catalogue, ship, speed: delta, helm } = start;
  /** @type {(Point & {wrapped?: boolean})[]} */
  const path = [start.at];
  /** @type {Fired[]} */
  const shots = [];
  const gun = new Gun(catalogue, helm, delta);
  const size = { x: ship.width, y: ship.height };
  const area = start.bounds ?? { minX: 0, minY: 0, maxX: catalogue.width, maxY: catalogue.height };
  const bounds = { min: { x: area.minX, y: area.minY }, max: { x: area.maxX, y: area.maxY } };
  let { at, input } = start;
  let { flight, protection } = helm;
  let next = 0;

  for (let tick = start.tick + 1; tick <= until; tick++) {
    if (next < changes.length && changes[next].tick <= tick) ({ input } = changes[next++]);
    const fitted = helm.coming.findLast(({ due }) => due <= (tick - start.tick) * delta)?.loadout ?? helm.now;
    const loadout = inStance(catalogue, fitted, input.keys);
    const terrain = start.maps.map((shown) => place(shown, tick));
    const flown = fly(catalogue, flight, { at, size, input, speed: loadout.speed, delta, bounds, terrain });
    ({ flight, to: at } = flown);
    path.push(flown.wrapped ? { ...at, wrapped: true } : at);
    protection = Math.max(protection - delta, flown.dashed && catalogue.dash.protects ? 1 : 0);

    const turn = catalogue.weapons[loadout.weapon - 1]?.fixed ? 0 : flight.turn;
    for (const straight of gun.trigger(loadout, input.keys)) {
      const shot = turned(straight, turn, ship, catalogue.kinds[straight.kind] ?? ship);
      shots.push({ tick, x: at.x + shot.x, y: at.y + shot.y, shot, turn });
    }
  }
  return { path, shots, flight, protection, input };
}

/**
 * Where the ship is between two ticks.
 * @param {(Point & {wrapped?: boolean})[]} path @param {number} index may have a fraction
 */
export function along(path, index) {
  const i = Math.max(0, Math.min(path.length - 1, index));
  const a = path[Math.floor(i)];
  const b = path[Math.ceil(i)];
  if (b.wrapped) return { x: b.x, y: b.y };
  return { x: a.x + (b.x - a.x) * (i % 1), y: a.y + (b.y - a.y) * (i % 1) };
}
