// The game's scrolling pictures behind the field. Each is scaled and turned
// once, and then copied at whole pixels, which is several times faster without a GPU.

import { assets } from "../net/assets.js";
import { PIXEL, SECOND } from "../net/protocol.js";
import { shade, surface } from "./looks.js";

/** @import { Plane, Readout } from "../net/catalogue.js" */
/** @import { Viewport } from "./viewport.js" */

const FADE_SECONDS = 1.2;
/** A narrow picture is repeated to this length at least, and a wide one squeezed to this at most, in device pixels. */
const MIN_STRIP = 256;
const MAX_STRIP = 8192;

export class Backdrop {
  /** @type {Readout | null} */
  #shown = null;
  /** @type {Readout | null} */
  #leaving = null;
  /** From 0 to 1, as #shown takes over. */
  #fade = 1;
  #seconds = 0;
  /** @type {Map<Plane, HTMLCanvasElement>} */
  #strips = new Map();
  /** @type {Viewport | undefined} */
  #view;

  /** @param {Readout | null} current @param {number} seconds @param {number} pace 1 in flight, 0 at rest */
  advance(current, seconds, pace) {
    if (current !== this.#shown) {
      [this.#leaving, this.#shown, this.#fade] = [this.#shown, current, 0];
    }
    this.#seconds += seconds * pace;
    this.#fade = Math.min(1, this.#fade + seconds / FADE_SECONDS);
    if (this.#fade === 1 && this.#leaving) {
      for (const plane of this.#leaving.planes) this.#strips.delete(plane);
      this.#leaving = null;
    }
  }

  /** @param {CanvasRenderingContext2D} g clipped to the field @param {Viewport} view */
  draw(g, view) {
    if (view !== this.#view) this.#strips.clear();
    this.#view = view;
    g.resetTransform();
    if (this.#leaving) this.#drawOne(g, view, this.#leaving, this.#shown ? 1 : 1 - this.#fade);
    if (this.#shown) this.#drawOne(g, view, this.#shown, this.#fade);
    g.globalAlpha = 1;
  }

  /** @param {CanvasRenderingContext2D} g @param {Viewport} view @param {Readout} backdrop @param {number} alpha */
  #drawOne(g, view, { colour, planes }, alpha) {
    const [left, top, width, height] = [view.screen.left, view.screen.top, view.screen.width, view.screen.height].map((n) => Math.round(n * view.density));
    const scale = view.scale * view.density;
    // With no planes it only tints the stars.
    g.globalAlpha = planes.length > 0 ? alpha : alpha * 0.6;
    g.fillStyle = shade(colour);
    g.fillRect(left, top, width, height);
    for (const plane of planes) {
      const strip = this.#strips.get(plane) ?? this.#paint(plane, view);
      if (!strip) continue;
      const length = view.turned ? strip.height : strip.width;
      const travelled = Math.round((this.#seconds * plane.speed * SECOND * scale) / PIXEL);
      const across = Math.round((plane.top / PIXEL) * scale);
      for (let along = -(((travelled % length) + length) % length); along < (view.turned ? height : width); along += length) {
        if (view.turned) g.drawImage(strip, left + across, top + height - along - length);
        else g.drawImage(strip, left + along, top + across);
      }
    }
  }

  /** @param {Plane} plane @param {Viewport} view */
  #paint(plane, view) {
    const image = assets.image(plane.image);
    if (!image) return null;
    const tall = plane.height ? plane.height / PIXEL : view.height - plane.top / PIXEL;
    const height = Math.min(MAX_STRIP, Math.max(1, Math.ceil(tall * view.scale * view.density)));
    const width = Math.min(MAX_STRIP, Math.max(1, Math.round((height * image.width) / image.height)));
    const copies = Math.ceil(MIN_STRIP / width);
    const g = view.turned ? surface(height, width * copies) : surface(width * copies, height);
    if (view.turned) g.setTransform(0, -1, 1, 0, 0, width * copies);
    g.imageSmoothingQuality = "high";
    for (let i = 0; i < copies; i++) g.drawImage(image, i * width, 0, width, height);
    this.#strips.set(plane, g.canvas);
    return g.canvas;
  }
}
