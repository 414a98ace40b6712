// When the own ship fires, and what: the rules of the server's package weapon.

import { cos, sin, TURN } from "../net/course.js";
import { ZEROS } from "../net/trajectory.js";
import { Key } from "../net/protocol.js";
import { flying } from "../net/records.js";
import { divide, scale } from "./flight.js";

/** @import { Catalogue, Kind, Shot } from "../net/catalogue.js" */
/** @import { Helm, Loadout } from "../net/messages.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Fired, Start } from "./prediction.js" */

/** Bits of a packed hitbox. */
const CIRCLE = 1;
const PIERCES = 4;
/** The most volleys predicted in a tick, whatever a server says. */
const MAX_REPEATS = 32;

export class Gun {
  #catalogue;
  #delta;
  #reload;
  #charge;

  /** @param {Catalogue} catalogue @param {Helm} helm @param {number} delta the game time of a tick */
  constructor(catalogue, { reload, charge }, delta) {
    this.#catalogue = catalogue;
    this.#delta = delta;
    this.#reload = reload;
    this.#charge = charge;
  }

  /**
   * Plays one tick, and returns its shots.
   * @param {Loadout} loadout @param {number} keys
   * @returns {Shot[]}
   */
  trigger(loadout, keys) {
    const weapon = this.#catalogue.weapons[loadout.weapon - 1];
    const level = weapon?.levels[loadout.level - 1] ?? weapon?.levels.at(-1);
    if (!level) return [];
    const { charges } = weapon;
    const charging = (keys & weapon.chargeKey) !== 0;
    /** @type {Shot[]} */
    const shots = [];
    if (charging) {
      this.#charge = Math.min(this.#charge + this.#delta, charges.at(-1)?.time ?? 0);
    } else {
      if (!(keys & Key.cancel)) shots.push(...(charges.findLast(({ time }) => time <= this.#charge)?.shots ?? []));
      this.#charge = 0;
    }
    const volleys = this.#repeat(level.time, (keys & Key.shoot) !== 0 && !charging);
    for (let i = 0; i < Math.min(volleys, MAX_REPEATS); i++) shots.push(...level.shots);
    return shots;
  }

  /** How many volleys fall in this tick: fixed.Duration.Repeat. @param {number} interval @param {boolean} wanted */
  #repeat(interval, wanted) {
    const delta = this.#delta;
    const left = this.#reload > 0 ? this.#reload - delta : 0;
    this.#reload = Math.max(left, 0);
    if (!wanted) return 0;
    if (interval > 0 && interval < delta) {
      const volleys = Math.max(0, Math.ceil((delta - this.#reload) / interval));
      this.#reload += volleys * interval;
      return volleys;
    }
    if (left > 0) return 0;
    this.#reload = Math.max(left + interval, 0);
    return 1;
  }
}

/**
 * The shot of a ship that is turned by an angle: wire.Shot.Turned.
 * @param {Shot} shot @param {number} by from 0 up to TURN @param {Kind} ship @param {Kind} bullet
 * @returns {Shot}
 */
export function turned(shot, by, ship, bullet) {
  if (by === 0) return shot;
  /** @param {number} x @param {number} y */
  const rotate = (x, y) => [scale(x, cos(by)) - scale(y, sin(by)), scale(x, sin(by)) + scale(y, cos(by))];
  const centredX = divide(ship.width, 2) - divide(bullet.width, 2);
  const centredY = divide(ship.height, 2) - divide(bullet.height, 2);
  const [x, y] = rotate(shot.x - centredX, shot.y - centredY);
  const [driftX, driftY] = rotate(shot.course.driftX, shot.course.driftY);
  return { ...shot, x: centredX + x, y: centredY + y, course: { ...shot.course, heading: shot.course.heading + by, driftX, driftY } };
}

/**
 * The entity that a predicted shot will be, but for its id.
 * @param {Fired} fired @param {Start} start @param {number} player
 * @returns {Entity}
 */
export function entityOf({ tick, x, y, shot, turn }, { speed }, player) {
  const row = { ...ZEROS, ...shot.course, kind: shot.kind, x, y, look: player, pace: speed };
  if (shot.plain) return flying({ ...row, tick: tick - 1, angle: Math.round((turn / TURN) * 65536) });
  return flying({ ...row, tick, facing: 1, hitbox: CIRCLE | (shot.pierces ? PIERCES : 0) });
}
