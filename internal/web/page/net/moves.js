// A section of moves gives loose entities, which are those of a crowd, new courses.

import { Malformed } from "./msgpack.js";
import { PIXEL } from "./protocol.js";

/** @import { Entity } from "./records.js" */

const COLUMNS = 7;
const HEADER = 4 + 2 * COLUMNS;
const MAX_WIDTH = 24;
const POSITION_UNIT = PIXEL / 2;
const STEP_UNIT = PIXEL / 15;
const BEND_UNIT = PIXEL / 60;

/** Reads numbers that hold seven bits each, the lowest first. */
class Bits {
  #numbers;
  #at;
  #pending = 0;
  #count = 0;

  /** @param {number[]} numbers @param {number} at */
  constructor(numbers, at) {
    this.#numbers = numbers;
    this.#at = at;
  }

  /** @param {number} width up to 24 */
  read(width) {
    for (; this.#count < width; this.#count += 7) {
      if (this.#at === this.#numbers.length) throw new Malformed("a move is cut short");
      this.#pending |= (this.#numbers[this.#at++] & 127) << this.#count;
    }
    const n = this.#pending & ((1 << width) - 1);
    this.#pending >>= width;
    this.#count -= width;
    return n;
  }

  /** Reads an exponential Golomb code. @param {number} least the bits of a small number */
  golomb(least) {
    let width = least;
    while (this.read(1)) if (++width > 32) throw new Malformed("an id step is too long");
    const low = Math.min(width, 16);
    return this.read(low) + this.read(width - low) * 2 ** low + 2 ** width - 2 ** least;
  }
}

/**
 * Applies a section, and returns its number. It passes over a move for what is not yet a line.
 * @param {Map<number, Entity>} entities @param {number[]} numbers @param {number} tick
 */
export function applyMoves(entities, numbers, tick) {
  const wide = (/** @type {number} */ n, /** @type {number} */ i) => i >= 3 && i % 2 === 1 && (n < 0 || n > MAX_WIDTH);
  if (numbers.length < HEADER || numbers.slice(0, HEADER).some(wide)) throw new Malformed("a section of moves has a bad header");
  const [number, count, first, stepWidth] = numbers;
  const bits = new Bits(numbers, HEADER);
  const column = (/** @type {number} */ c) => numbers[4 + 2 * c] + bits.read(numbers[5 + 2 * c]);
  for (let i = 0, id = first >>> 0; i < count; i++) {
    if (i > 0) id = (id + bits.golomb(stepWidth) + 1) >>> 0;
    const x = column(0) * POSITION_UNIT;
    const y = column(1) * POSITION_UNIT;
    const stepX = column(2) * STEP_UNIT;
    const stepY = column(3) * STEP_UNIT;
    const bendX = column(4) * BEND_UNIT;
    const bendY = column(5) * BEND_UNIT;
    const angle = column(6) & 255;
    const old = entities.get(id);
    if (old && !old.trajectory) entities.set(id, { ...old, tick, x, y, stepX, stepY, bendX, bendY, angle, loose: true });
  }
  return number >>> 0;
}

/** Which numbered sections have come since the last state. */
export class MovesAck {
  /** 0 until one has come. */
  newest = 0;
  /** Bit i stands for the number newest − 1 − i. */
  #missing = 0;

  /** The elements that end an input. */
  get elements() {
    return this.newest === 0 ? [] : [this.newest, this.#missing >>> 0];
  }

  /** @param {number} number */
  note(number) {
    if (number === 0) return;
    const ahead = this.newest === 0 ? Infinity : (number - this.newest) | 0;
    if (ahead > 0) {
      this.newest = number;
      this.#missing = ahead > 32 ? -1 : (this.#missing << (ahead - 1) << 1) | (2 ** (ahead - 1) - 1);
    } else if (ahead < 0 && ahead >= -32) {
      this.#missing &= ~(1 << (-ahead - 1));
    }
  }
}
