// Draws the tile layers of a map. They are painted ahead in square patches at the
// screen's scale, so that a frame copies a few pictures at whole pixels, with no seams.

import { assets } from "../net/assets.js";
import { Flip } from "../net/drawing.js";
import { SECOND } from "../net/protocol.js";
import { frameAt } from "./frames.js";
import { cutOut, surface } from "./looks.js";

/** @import { Drawing, Layer, Tile, TileFrame } from "../net/drawing.js" */
/** @import { Point } from "../play/prediction.js" */

/** The side of a patch, in device pixels. */
const SIDE = 256;

/** @typedef {{g: CanvasRenderingContext2D, moving: Map<Tile, number>, used: number}} Patch moving has the frame that each animated tile was painted in */

export class Layers {
  #drawing;
  #scale;
  /** How far a tile can stick out of its cell. */
  #reach = 0;
  /** @type {Map<number, Patch>} */
  #patches = new Map();
  /** @type {Map<TileFrame, HTMLCanvasElement>} */
  #cut = new Map();
  #time = 0;
  #draws = 0;

  /** @param {Drawing} drawing @param {Point} scale device pixels in a pixel of its pictures */
  constructor(drawing, scale) {
    this.#drawing = drawing;
    this.#scale = scale;
    const side = Math.min(drawing.tileWidth, drawing.tileHeight);
    for (const { left, top, width, height } of drawing.tiles) {
      this.#reach = Math.max(this.#reach, Math.max(width, height) - side + Math.max(Math.abs(left), Math.abs(top)));
    }
  }

  /**
   * @param {CanvasRenderingContext2D} g set to device pixels from the map's corner
   * @param {{x: number, y: number, width: number, height: number}} seen in those @param {number} seconds of game time
   */
  draw(g, seen, seconds) {
    this.#time = seconds * SECOND;
    this.#draws++;
    let count = 0;
    for (let row = Math.floor(seen.y / SIDE); row * SIDE < seen.y + seen.height; row++) {
      for (let column = Math.floor(seen.x / SIDE); column * SIDE < seen.x + seen.width; column++) {
        g.drawImage(this.#patch(column, row).g.canvas, column * SIDE, row * SIDE);
        count++;
      }
    }
    // The same map can be on the field several times over, so a patch outlasts some draws.
    if (this.#patches.size > 2 * count + 32) {
      for (const [key, { used }] of this.#patches) if (used < this.#draws - 256) this.#patches.delete(key);
    }
  }

  /** @param {number} column @param {number} row */
  #patch(column, row) {
    const key = row * 2 ** 24 + column;
    let patch = this.#patches.get(key);
    let stale = !patch;
    if (!patch) this.#patches.set(key, (patch = { g: surface(SIDE, SIDE), moving: new Map(), used: 0 }));
    if (patch.moving.size > 0) for (const [tile, frame] of patch.moving) stale ||= frame !== frameAt(tile.frames, this.#time, false);
    if (stale) {
      patch.g.resetTransform();
      patch.g.clearRect(0, 0, SIDE, SIDE);
      for (const layer of this.#drawing.layers) this.#paint(patch, layer, column * SIDE, row * SIDE);
    }
    patch.used = this.#draws;
    return patch;
  }

  /** @param {Patch} patch @param {Layer} layer @param {number} x @param {number} y its corner */
  #paint({ g, moving }, layer, x, y) {
    const { columns, rows, tileWidth, tileHeight, tiles } = this.#drawing;
    const scale = this.#scale;
    const [left, right] = cells(x / scale.x - layer.left, SIDE / scale.x, this.#reach, tileWidth, columns);
    const [top, bottom] = cells(y / scale.y - layer.top, SIDE / scale.y, this.#reach, tileHeight, rows);
    g.globalAlpha = layer.opacity;
    g.imageSmoothingEnabled = scale.x < 2; // much enlarged, it is pixel art
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const cell = layer.cells[row * columns + column];
        const tile = tiles[(cell >> Flip.bits) - 1];
        if (!tile) continue;
        const frame = frameAt(tile.frames, this.#time, false);
        if (tile.frames.length > 1) moving.set(tile, frame);
        const [width, height] = cell & Flip.diagonal ? [tile.height, tile.width] : [tile.width, tile.height];
        const [atX, atY] = [column * tileWidth + tile.left + layer.left, (row + 1) * tileHeight + tile.top + layer.top - height];
        const [x0, y0] = [Math.round(atX * scale.x), Math.round(atY * scale.y)];
        place(g, cell, x0 - x, y0 - y, Math.round((atX + width) * scale.x) - x0, Math.round((atY + height) * scale.y) - y0);
        g.drawImage(this.#picture(tile.frames[frame]), 0, 0, 1, 1);
      }
    }
  }

  /** @param {TileFrame} frame */
  #picture(frame) {
    let canvas = this.#cut.get(frame);
    if (!canvas) {
      const g = cutOut(/** @type {ImageBitmap} */ (assets.image(frame.image)), frame);
      if (frame.clear) clearColour(g, parseInt(frame.clear, 16) & 0xffffff);
      this.#cut.set(frame, (canvas = g.canvas));
    }
    return canvas;
  }
}

/**
 * The first of n cells in a line whose tile may touch a stretch, and the one after the last.
 * @param {number} from @param {number} length @param {number} reach @param {number} cell @param {number} n
 */
const cells = (from, length, reach, cell, n) => [Math.max(0, Math.floor((from - reach) / cell)), Math.min(n, Math.ceil((from + length + reach) / cell))];

/**
 * Sets g so that the square from 0 to 1 fills a box, with a cell's flips.
 * @param {CanvasRenderingContext2D} g @param {number} cell @param {number} x @param {number} y @param {number} width @param {number} height
 */
function place(g, cell, x, y, width, height) {
  if (cell & Flip.horizontal) [x, width] = [x + width, -width];
  if (cell & Flip.vertical) [y, height] = [y + height, -height];
  if (cell & Flip.diagonal) g.setTransform(0, height, width, 0, x, y);
  else g.setTransform(width, 0, 0, height, x, y);
}

/** @param {CanvasRenderingContext2D} g @param {number} colour 0xRRGGBB */
function clearColour(g, colour) {
  const pixels = g.getImageData(0, 0, g.canvas.width, g.canvas.height);
  for (let { data } = pixels, i = 0; i < data.length; i += 4) {
    if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === colour) data[i + 3] = 0;
  }
  g.putImageData(pixels, 0, 0);
}
