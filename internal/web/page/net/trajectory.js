// A bullet that is published by its course, and the rows that such come in.

import { normal, restarted, velocityAt } from "./course.js";
import { Malformed } from "./msgpack.js";

const COLUMNS = /** @type {const} */ ([
  "heading", "id", "turn", "accel", "limit", "speed", "tick", "x", "y", "turnFor", "kind", "look", "serial", "restart",
  "facing", "pace", "health", "hitbox", "age", "driftX", "driftY", "pullX", "pullY", "angle", "width", "height",
  "value0", "value1", "value2", "value3",
]);

/** @typedef {Record<typeof COLUMNS[number], number>} Row its tick does not wrap */

/** The most ticks that a row can be older than its snapshot. */
export const MAX_AGE = 2048;
const MAX_RUN = 32;
const HEADING_UNIT = 256;
/** How many ticks of a path are kept at least: more than lie between the time seen and the predicted one. */
const WINDOW = 192;

export const ZEROS = /** @type {Row} */ (Object.fromEntries(COLUMNS.map((name) => [name, 0])));

/**
 * Yields the rows of a section.
 * @param {number[]} numbers @param {number} tick of the snapshot
 * @returns {Generator<Row>}
 */
export function* readRows(numbers, tick) {
  let row = { ...ZEROS, tick };
  const stride = { ...ZEROS };
  /** The columns that have a stride. @type {Set<keyof Row>} */
  const striding = new Set();
  for (let at = 0; at < numbers.length; ) {
    const head = numbers[at++];
    if (head < -MAX_RUN || head >= 2 ** (COLUMNS.length + 2)) throw new Malformed("a row's head is out of range");
    for (let mask = head < 0 ? 0 : head >>> 2, i = 0; mask !== 0; mask >>>= 1, i++) {
      if (!(mask & 1)) continue;
      if (at === numbers.length) throw new Malformed("a row is cut short");
      (head & 1 ? row : stride)[COLUMNS[i]] += numbers[at++] * (i === 0 && head & 2 ? HEADING_UNIT : 1);
      if (!(head & 1)) striding.add(COLUMNS[i]);
    }
    for (let count = Math.max(1, -head); count > 0; count--) {
      for (const name of striding) row[name] += stride[name];
      const age = (tick - row.tick) >>> 0;
      if (age > MAX_AGE) throw new Malformed("a row is too old");
      row.heading = normal(row.heading);
      row.id >>>= 0;
      row.tick = tick - age;
      yield row;
      row = { ...row };
    }
  }
}

/** A row, with as much of its path as has been worked out. */
export class Trajectory {
  /** Positions from the tick #from on. @type {number[]} */
  #x = [];
  /** @type {number[]} */
  #y = [];
  #from = Infinity;

  /** @param {Row} row */
  constructor(row) {
    this.row = row;
    this.straight = row.turn === 0 && row.accel === 0 && row.pullX === 0 && row.pullY === 0;
    this.first = this.#step(row.tick);
  }

  /** The course's age at a tick. @param {number} tick */
  ageAt(tick) {
    return this.row.age + (tick - this.row.tick) * this.row.pace;
  }

  /** @param {number} tick may have a fraction, or be before the row's */
  positionAt(tick) {
    const { row, first } = this;
    if (this.straight || tick <= row.tick) return { x: row.x + first.x * (tick - row.tick), y: row.y + first.y * (tick - row.tick) };
    const i = this.#reach(Math.floor(tick));
    const part = tick - Math.floor(tick);
    return { x: this.#x[i] + (this.#x[i + 1] - this.#x[i]) * part, y: this.#y[i] + (this.#y[i + 1] - this.#y[i]) * part };
  }

  /** The step that follows a tick. @param {number} tick */
  stepAt(tick) {
    if (this.straight || tick <= this.row.tick) return this.first;
    const i = this.#reach(Math.floor(tick));
    return { x: this.#x[i + 1] - this.#x[i], y: this.#y[i + 1] - this.#y[i] };
  }

  /** The row as of a later tick. @param {number} tick @returns {Row} */
  rowAt(tick) {
    return { ...this.row, ...this.positionAt(tick), tick, age: this.ageAt(tick) };
  }

  /** The row that a change makes of this one. @param {Row} change @returns {Row} */
  changed(change) {
    const row = this.rowAt(change.tick);
    if (change.restart) Object.assign(row, restarted(row));
    for (const name of COLUMNS) row[name] += change[name];
    return { ...row, heading: normal(row.heading), id: change.id, tick: change.tick, serial: change.serial, restart: 0 };
  }

  /** Whether a row is this one's. @param {Row} row */
  is(row) {
    return COLUMNS.every((name) => row[name] === this.row[name]);
  }

  /** The words of the checksum at a tick. @param {number} tick */
  words(tick) {
    const row = { ...this.rowAt(tick), tick: tick >>> 0 };
    return COLUMNS.map((name) => row[name]);
  }

  /** @param {number} tick */
  #step(tick) {
    const { x, y } = velocityAt(this.row, this.ageAt(tick));
    return { x: x * this.row.pace, y: y * this.row.pace };
  }

  /** Works the path out to the tick after the given one, and returns the given one's index. @param {number} tick */
  #reach(tick) {
    if (tick < this.#from) [this.#from, this.#x, this.#y] = [this.row.tick, [this.row.x], [this.row.y]];
    for (let last = this.#x.length - 1; this.#from + last <= tick; last++) {
      const step = this.#step(this.#from + last);
      this.#x.push(this.#x[last] + step.x);
      this.#y.push(this.#y[last] + step.y);
    }
    const spare = tick - this.#from - WINDOW;
    if (spare > WINDOW) [this.#from, this.#x, this.#y] = [this.#from + spare, this.#x.slice(spare), this.#y.slice(spare)];
    return tick - this.#from;
  }
}
