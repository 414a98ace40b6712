// When the own ship fires, and what: the rules of the server's package weapon.

import { ZEROS } from "../net/trajectory.js";
import { Key, Role } from "../net/protocol.js";
import { BLANK, flying } from "../net/records.js";

/** @import { Catalogue, Shot } from "../net/catalogue.js" */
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
   * Plays one tick, and returns its shots. Null is the built-in missile.
   * @param {Loadout} loadout @param {number} keys
   * @returns {(Shot | null)[]}
   */
  trigger(loadout, keys) {
    const weapon = this.#catalogue.weapons[loadout.weapon - 1];
    const level = weapon?.levels[loadout.level - 1] ?? { time: this.#catalogue.fireInterval, shots: [null] };
    const charges = weapon?.charges ?? [];
    const charging = (keys & (weapon?.chargeKey ?? 0)) !== 0;
    /** @type {(Shot | null)[]} */
    const shots = [];
    if (charging) {
      this.#charge = Math.min(this.#charge + this.#delta, charges.at(-1)?.time ?? 0);
    } else {
      shots.push(...(charges.findLast(({ time }) => time <= this.#charge)?.shots ?? []));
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
 * The entity that a predicted shot will be, but for its id.
 * @param {Fired} fired @param {Start} start @param {number} player
 * @returns {Entity}
 */
export function entityOf({ tick, x, y, shot }, { catalogue, speed }, player) {
  if (shot) {
    const hitbox = CIRCLE | (shot.pierces ? PIERCES : 0);
    return flying({ ...ZEROS, ...shot.course, kind: shot.kind, tick, x, y, look: player, pace: speed, facing: 1, hitbox });
  }
  const kind = catalogue.kinds.findIndex(({ role }) => role === Role.playerMissile);
  return { ...BLANK, kind, tick, x, y, stepX: catalogue.missileSpeed * speed, look: player };
}
