// The body of a curved laser lies wherever its head has been of late. The head is an
// ordinary bullet, so the page remembers the courses that it was told of, and runs
// the oldest of them backwards for the part that it did not see.

import { velocityAt } from "../net/course.js";
import { PIXEL } from "../net/protocol.js";

/** @import { Entity } from "../net/records.js" */
/** @import { Trajectory } from "../net/trajectory.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */

/** The most pieces that a ribbon is drawn in. */
const PIECES = 30;

/** A course that the head was on, from the tick at which it took it. */
class Leg {
  /** The places before the row's tick, the latest first. @type {Point[]} */
  #before;

  /** @param {Trajectory} trajectory */
  constructor(trajectory) {
    const { tick, age, pace, x, y } = trajectory.row;
    this.trajectory = trajectory;
    this.start = tick - Math.floor(age / pace);
    this.#before = [{ x, y }];
  }

  /** @param {number} tick from its start on @returns {Point} */
  at(tick) {
    const { trajectory, trajectory: { row } } = this;
    const [back, before] = [row.tick - tick, this.#before];
    if (back <= 0) return trajectory.positionAt(tick);
    while (before.length <= back + 1) {
      const [last, { x, y }] = [before[before.length - 1], velocityAt(row, Math.max(0, trajectory.ageAt(row.tick - before.length)))];
      before.push({ x: last.x - x * row.pace, y: last.y - y * row.pace });
    }
    return between(before[Math.floor(back)], before[Math.floor(back) + 1], back % 1);
  }
}

/** @param {Point} a @param {Point} b @param {number} share */
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

export class Ribbon {
  /** The latest first. @type {Leg[]} */
  #legs = [];

  /**
   * Gives a figure its ribbon at a tick.
   * @param {Figure} figure whose entity may have turns that are only foreseen
   * @param {Entity} published @param {number} tick
   */
  lay(figure, { trajectory }, tick) {
    const ahead = figure.entity.trajectory;
    if (!trajectory || !ahead || trajectory.row.pace <= 0) return;
    if (this.#legs[0]?.trajectory !== trajectory) {
      const leg = new Leg(trajectory);
      this.#legs = [leg, ...this.#legs.filter(({ start }) => start < leg.start)];
    }
    const legs = this.#legs;
    const end = tick - figure.kind.ribbon / trajectory.row.pace;
    while (legs.length > 1 && legs[legs.length - 2].start <= end) legs.pop();

    const span = Math.max(0, tick - Math.max(end, legs[legs.length - 1].start));
    const pieces = Math.min(PIECES, Math.ceil(span));
    figure.ribbon = [figure.x + figure.width / 2, figure.y + figure.height / 2];
    for (let i = 1, leg = 0; i <= pieces; i++) {
      const when = tick - (span * i) / pieces;
      while (leg < legs.length - 1 && legs[leg].start > when) leg++;
      const { x, y } = when >= trajectory.row.tick ? ahead.positionAt(when) : legs[leg].at(when);
      figure.ribbon.push(x / PIXEL + figure.width / 2, y / PIXEL + figure.height / 2);
    }
  }
}
