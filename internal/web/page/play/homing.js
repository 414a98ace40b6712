// A homing bullet follows the ship, and the page knows where the ship will be. So it
// takes the bullet's next looks itself, by the server's rule: seen.Home in Go.

import { TURN } from "../net/course.js";
import { INTERVAL, MAX_LOOKS, turnedTowards } from "../net/homing.js";
import { Trajectory } from "../net/trajectory.js";

/** @import { Kind } from "../net/catalogue.js" */
/** @import { Motion } from "../net/motion.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Row } from "../net/trajectory.js" */
/** @import { Point } from "./prediction.js" */

/** A trajectory that takes over from another. */
class Leg extends Trajectory {
  /** @param {Row} row @param {Trajectory} before */
  constructor(row, before) {
    super(row);
    this.before = before;
  }

  /** @param {number} tick @param {Motion} motion */
  locate(tick, motion) {
    if (tick < this.row.tick) this.before.locate(tick, motion);
    else super.locate(tick, motion);
  }
}

/** @param {Trajectory} trajectory */
export const isHoming = ({ row }) => row.turnFor === INTERVAL;

/**
 * An enemy's bullet with the turns that it will make up to a tick, if it homes.
 * @param {Entity} entity @param {Kind} kind @param {number} known the newest snapshot's tick @param {number} until
 * @param {((tick: number) => Point)[]} ships the centre of each that lives
 * @returns {Entity}
 */
export function withHoming(entity, kind, known, until, ships) {
  let { trajectory } = entity;
  if (!trajectory || !isHoming(trajectory) || ships.length === 0) return entity;
  const { value3, pace } = trajectory.row;
  const since = trajectory.row.tick - trajectory.row.age / pace;
  for (let look = 1; look <= (value3 & MAX_LOOKS); look++) {
    const tick = Math.round(since + (look * INTERVAL) / pace);
    if (tick >= until || tick < known - 1) break; // one that has missed a look has given up
    if (tick < known) continue; // it comes a tick late at this pace, and the next snapshot has it
    const row = trajectory.rowAt(tick);
    const centre = { x: row.x + (kind.width + row.width) / 2, y: row.y + (kind.height + row.height) / 2 };
    const ways = ships.map((at) => at(tick + 1)).map(({ x, y }) => ({ x: x - centre.x, y: y - centre.y }));
    const way = ways.reduce((a, b) => (Math.hypot(b.x, b.y) < Math.hypot(a.x, a.y) ? b : a));
    trajectory = new Leg(turnedTowards(row, Math.round((Math.atan2(way.y, way.x) * TURN) / (2 * Math.PI))), trajectory);
  }
  return trajectory === entity.trajectory ? entity : { ...entity, trajectory };
}
