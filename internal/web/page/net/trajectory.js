// A bullet that is published by its course, and the rows that such come in.

import { normal, restarted, setStep } from "./course.js";
import { Motion } from "./motion.js";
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

const scratch = new Motion();
const WORDS = new Float64Array(COLUMNS.length);
const [TICK, X, Y, AGE] = /** @type {const} */ (["tick", "x", "y", "age"]).map((name) => COLUMNS.indexOf(name));

/** A row, and a place on its path from which it walks to whatever tick is asked for. */
export class Trajectory {
  /** The motion at #tick. */
  #at = new Motion();
  #tick = 0;

  /** @param {Row} row */
  constructor(row) {
    this.row = row;
    this.straight = row.turn === 0 && row.accel === 0 && row.pullX === 0 && row.pullY === 0;
    this.#rewind();
    this.first = { x: this.#at.stepX, y: this.#at.stepY };
  }

  /** The course's age at a tick. @param {number} tick */
  ageAt(tick) {
    return this.row.age + (tick - this.row.tick) * this.row.pace;
  }

  /** @param {number} tick may have a fraction, or be before the row's @param {Motion} motion to fill in */
  locate(tick, motion) {
    const at = this.#at;
    if (!this.straight) this.#walk(Math.max(Math.floor(tick), this.row.tick));
    motion.x = at.x + at.stepX * (tick - this.#tick);
    motion.y = at.y + at.stepY * (tick - this.#tick);
    motion.stepX = at.stepX;
    motion.stepY = at.stepY;
  }

  /** @param {number} tick may have a fraction, or be before the row's */
  positionAt(tick) {
    this.locate(tick, scratch);
    return { x: scratch.x, y: scratch.y };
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

  /** The words of the checksum at a tick, which last until the next call. @param {number} tick */
  words(tick) {
    for (let i = 0; i < COLUMNS.length; i++) WORDS[i] = this.row[COLUMNS[i]];
    this.locate(tick, scratch);
    WORDS[TICK] = tick >>> 0;
    WORDS[X] = scratch.x;
    WORDS[Y] = scratch.y;
    WORDS[AGE] = this.ageAt(tick);
    return WORDS;
  }

  #rewind() {
    this.#tick = this.row.tick;
    this.#at.x = this.row.x;
    this.#at.y = this.row.y;
    setStep(this.#at, this.row, this.row.age, this.row.pace);
  }

  /** Steps are whole numbers, so walking back is as exact as walking on. @param {number} tick */
  #walk(tick) {
    const { row } = this;
    const at = this.#at;
    if (tick - row.tick < this.#tick - tick) this.#rewind();
    while (this.#tick < tick) {
      at.x += at.stepX;
      at.y += at.stepY;
      setStep(at, row, this.ageAt(++this.#tick), row.pace);
    }
    while (this.#tick > tick) {
      setStep(at, row, this.ageAt(--this.#tick), row.pace);
      at.x -= at.stepX;
      at.y -= at.stepY;
    }
  }
}
