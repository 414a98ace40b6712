// Draws great numbers of small pictures, ready turned and at whole pixels.
//
// A canvas takes some microseconds to copy one, whether or not it can be seen. So
// when there are very many, they are merged here into one picture, the nearest
// first. A pixel that has become opaque is never touched again, which makes the
// cost that of the area covered, however deep the crowd lies.

import { surface } from "./looks.js";

/** Merging pays when there is a picture for each so many pixels of the field on the screen. */
const PIXELS_EACH = 300;
/** From this alpha on, nothing behind a pixel can be made out. */
const OPAQUE = 244;
/** Below this alpha, the fringe of a glow is left out. */
const FAINT = 6;
/** Two channels of a pixel, which one multiplication can scale. */
const PAIR = 0x00ff00ff;
const HALVES = 0x00800080;
/** 255 / alpha, in 256ths. */
const RECIPROCALS = Int32Array.from({ length: 256 }, (_, alpha) => (255 * 256) / alpha);

/** A picture that can be part of a crowd. */
export class Stamp {
  /** @type {Ink | null} */
  #ink = null;

  /** @param {ImageBitmap} bitmap which is quicker to copy than a canvas */
  constructor(bitmap) {
    this.bitmap = bitmap;
    this.width = bitmap.width;
    this.height = bitmap.height;
  }

  get ink() {
    return (this.#ink ??= new Ink(this.bitmap));
  }
}

/** The pixels of a stamp, in the least box that holds all that show. */
class Ink {
  /** @param {ImageBitmap} bitmap */
  constructor(bitmap) {
    const g = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true }));
    g.drawImage(bitmap, 0, 0);
    const { left, top, width, height } = shownPart(g.getImageData(0, 0, bitmap.width, bitmap.height));
    const { data } = g.getImageData(left, top, width, height);
    this.left = left;
    this.top = top;
    this.width = width;
    this.height = height;
    /** Their colours are multiplied by their alpha. */
    this.pixels = new Int32Array(data.buffer);
    /** A row has so many words: one that is empty, and enough for a bit a pixel however far they are shifted. */
    this.words = 1 + ((width + 62) >> 5);
    /** The bits of the pixels that show. */
    this.masks = new Int32Array(this.words * height);
    for (let y = 0, i = 0; y < height; y++) {
      for (let x = 0; x < width; x++, i += 4) {
        for (let channel = 0; channel < 3; channel++) data[i + channel] *= data[i + 3] / 255;
        if (data[i + 3] >= FAINT) this.masks[y * this.words + 1 + (x >> 5)] |= 1 << (x & 31);
      }
    }
  }
}

/** It is never empty. @param {ImageData} image */
function shownPart({ data, width, height }) {
  let [left, top, right, bottom] = [width - 1, height - 1, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 3] < FAINT) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
  }
  return { left, top, width: Math.max(1, right - left + 1), height: Math.max(1, bottom - top + 1) };
}

/** The pixels that stamps are merged into. */
class Sheet {
  /** The area that has been touched, in rows and in words of 32 columns. */
  #top = 0;
  #bottom = 0;
  #left = 0;
  #right = 0;

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.words = Math.ceil(width / 32);
    this.height = height;
    this.image = new ImageData(32 * this.words, height);
    this.pixels = new Int32Array(this.image.data.buffer);
    /** A bit for each pixel that is opaque. */
    this.full = new Int32Array(this.words * height);
    this.g = surface(32 * this.words, height);
  }

  clear() {
    const { words } = this;
    this.pixels.fill(0, 32 * words * this.#top, 32 * words * this.#bottom);
    this.full.fill(0);
    this.#top = this.height;
    this.#left = words;
    this.#bottom = this.#right = 0;
  }

  /** Lays some ink under what is there. @param {Ink} ink @param {number} x @param {number} y its corner */
  underlay(ink, x, y) {
    const { pixels, full, words } = this;
    const { pixels: source, masks, words: maskWords, width } = ink;
    const shift = x & 31;
    const top = Math.max(0, y);
    const bottom = Math.min(this.height, y + ink.height);
    const left = Math.max(0, x >> 5);
    const right = Math.min(words, (x + width + 31) >> 5);
    this.#top = Math.min(this.#top, top);
    this.#bottom = Math.max(this.#bottom, bottom);
    this.#left = Math.min(this.#left, left);
    this.#right = Math.max(this.#right, right);

    // Each "| 0" spares a check for overflow.
    for (let word = left; word < right; word++) {
      let mask = (top - y) * maskWords + word - (x >> 5);
      let from = (top - y) * width + 32 * word - x;
      for (let at = top * words + word, end = bottom * words; at < end; at = (at + words) | 0, mask = (mask + maskWords) | 0, from = (from + width) | 0) {
        let opaque = full[at];
        if (opaque === -1) continue;
        let open = ((masks[(mask + 1) | 0] << shift) | ((masks[mask] >>> 1) >> (31 - shift))) & ~opaque;
        while (open !== 0) {
          const lowest = open & (-open | 0);
          const bit = 31 ^ Math.clz32(lowest);
          open ^= lowest;
          const over = pixels[(at << 5) | bit];
          const under = source[(from + bit) | 0];
          const through = ~over >>> 24;
          const redAndBlue = ((Math.imul(under & PAIR, through) + HALVES) >> 8) & PAIR;
          const greenAndAlpha = (Math.imul((under >> 8) & PAIR, through) + HALVES) & ~PAIR;
          const merged = (over + redAndBlue + greenAndAlpha) | 0;
          pixels[(at << 5) | bit] = merged;
          opaque |= lowest & ((OPAQUE - 1 - (merged >>> 24)) >> 31); // a branch here would often be guessed wrong
        }
        full[at] = opaque;
      }
    }
  }

  /** Draws what has been merged. @param {CanvasRenderingContext2D} g @param {number} x @param {number} y the sheet's corner */
  draw(g, x, y) {
    const { pixels, words } = this;
    const left = 32 * this.#left;
    const top = this.#top;
    const width = 32 * this.#right - left;
    const height = this.#bottom - top;
    if (width <= 0 || height <= 0) return;
    // A canvas takes colours that are not multiplied by their alpha.
    for (let row = top; row < top + height; row++) {
      for (let i = 32 * words * row + left, end = i + width; i < end; i++) {
        const pixel = pixels[i];
        if (pixel === 0) continue;
        const alpha = pixel >>> 24;
        const redAndBlue = (Math.imul(pixel & PAIR, RECIPROCALS[alpha]) >> 8) & PAIR;
        const green = (Math.imul(pixel & 0xff00, RECIPROCALS[alpha]) >> 8) & 0xff00;
        pixels[i] = ((alpha >= OPAQUE ? 255 : alpha) << 24) | green | redAndBlue;
      }
    }
    this.g.putImageData(this.image, 0, 0, left, top, width, height);
    g.drawImage(this.g.canvas, left, top, width, height, x + left, y + top, width, height);
  }
}

/** Stamps that wait to be drawn, the farthest first. */
export class Crowd {
  /** @type {Stamp[]} */
  #stamps = [];
  /** The x and y of each one's corner, from the area's. */
  #corners = new Int32Array(1024);
  #count = 0;
  #area;
  /** @type {Sheet | null} */
  #sheet = null;

  /** @param {{left: number, top: number, width: number, height: number}} area the field on the canvas, in whole device pixels */
  constructor(area) {
    this.#area = area;
  }

  /** @param {Stamp} stamp @param {number} x @param {number} y its corner, in whole device pixels */
  add(stamp, x, y) {
    const { left, top, width, height } = this.#area;
    if (x >= left + width || y >= top + height || x + stamp.width <= left || y + stamp.height <= top) return;
    if (2 * this.#count === this.#corners.length) {
      const more = new Int32Array(2 * this.#corners.length);
      more.set(this.#corners);
      this.#corners = more;
    }
    this.#corners[2 * this.#count] = x - left;
    this.#corners[2 * this.#count + 1] = y - top;
    this.#stamps[this.#count++] = stamp;
  }

  /** Draws those that wait. @param {CanvasRenderingContext2D} g which is left set to device pixels */
  draw(g) {
    const count = this.#count;
    if (count === 0) return;
    const { left, top, width, height } = this.#area;
    const stamps = this.#stamps;
    const corners = this.#corners;
    this.#count = 0;
    g.resetTransform();
    g.globalAlpha = 1;
    g.imageSmoothingEnabled = false;
    if (count * PIXELS_EACH < width * height) {
      for (let i = 0; i < count; i++) g.drawImage(stamps[i].bitmap, left + corners[2 * i], top + corners[2 * i + 1]);
    } else {
      const sheet = (this.#sheet ??= new Sheet(width, height));
      sheet.clear();
      for (let i = count - 1; i >= 0; i--) {
        const { ink } = stamps[i];
        sheet.underlay(ink, corners[2 * i] + ink.left, corners[2 * i + 1] + ink.top);
      }
      sheet.draw(g, left, top);
    }
    g.imageSmoothingEnabled = true;
  }
}
