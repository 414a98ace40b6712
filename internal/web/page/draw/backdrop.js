// The game's scrolling pictures behind the field. Each is scaled and turned
// once, and then copied at whole pixels, which is several times faster without a GPU.

import { assets } from "../net/assets.js";
import { ONE, PIXEL, SECOND } from "../net/protocol.js";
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

  /** @param {CanvasRenderingContext2D} g clipped to the field @param {Viewport} view @param {boolean} roams whether there is a camera */
  draw(g, view, roams) {
    if (view !== this.#view) this.#strips.clear();
    this.#view = view;
    g.resetTransform();
    if (this.#leaving) this.#drawOne(g, view, roams, this.#leaving, this.#shown ? 1 : 1 - this.#fade);
    if (this.#shown) this.#drawOne(g, view, roams, this.#shown, this.#fade);
    g.globalAlpha = 1;
  }

  /** @param {CanvasRenderingContext2D} g @param {Viewport} view @param {boolean} roams @param {Readout} backdrop @param {number} alpha */
  #drawOne(g, view, roams, { colour, planes }, alpha) {
    const { left, top, width, height } = view.pixels;
    // With no planes it only tints the stars.
    g.globalAlpha = planes.length > 0 ? alpha : alpha * 0.6;
    g.fillStyle = shade(colour);
    g.fillRect(left, top, width, height);
    for (const plane of planes) {
      const strip = this.#strips.get(plane) ?? this.#paint(plane, view, roams);
      if (!strip) continue;
      const at = this.#place(plane, view);
      const sideways = view.onScreen(view.forward.x, view.forward.y).x !== 0;
      for (const x of copies(at.x, strip.width, left, width, roams || sideways)) {
        for (const y of copies(at.y, strip.height, top, height, roams || !sideways)) g.drawImage(strip, x, y);
      }
    }
  }

  /** Where one copy of a plane has its top-left corner, in device pixels. @param {Plane} plane @param {Viewport} view */
  #place(plane, view) {
    const { forward, corner } = view;
    const travelled = (this.#seconds * plane.speed * SECOND) / PIXEL;
    const [side, breadth] = [plane.top / PIXEL, breadthOf(plane, view)];
    const lag = 1 - (plane.parallax || ONE) / ONE;
    const band = forward.x ? { x: -forward.x * travelled, y: side, width: 0, height: breadth } : { x: side, y: -forward.y * travelled, width: breadth, height: 0 };
    const { x, y } = view.boxToScreen({ ...band, x: band.x + corner.x * lag, y: band.y + corner.y * lag });
    return { x: Math.round(x * view.density), y: Math.round(y * view.density) };
  }

  /** @param {Plane} plane @param {Viewport} view @param {boolean} roams */
  #paint(plane, view, roams) {
    const image = assets.image(plane.image);
    if (!image) return null;
    const vertical = view.forward.y !== 0;
    const breadth = Math.min(MAX_STRIP, Math.max(1, Math.ceil(breadthOf(plane, view) * view.scale * view.density)));
    const proportion = vertical ? image.height / image.width : image.width / image.height;
    const length = Math.min(MAX_STRIP, Math.max(1, Math.round(breadth * proportion)));
    const [width, height] = vertical ? [breadth, length] : [length, breadth];
    const columns = roams || !vertical ? Math.ceil(MIN_STRIP / width) : 1;
    const rows = roams || vertical ? Math.ceil(MIN_STRIP / height) : 1;
    const g = view.turned ? surface(height * rows, width * columns) : surface(width * columns, height * rows);
    if (view.quarters < 0) g.setTransform(0, -1, 1, 0, 0, width * columns);
    if (view.quarters > 0) g.setTransform(0, 1, -1, 0, height * rows, 0);
    g.imageSmoothingQuality = "high";
    for (let i = 0; i < columns * rows; i++) g.drawImage(image, (i % columns) * width, Math.floor(i / columns) * height, width, height);
    this.#strips.set(plane, g.canvas);
    return g.canvas;
  }
}

/** A plane's size across the way of flight, in pixels of the field. @param {Plane} plane @param {Viewport} view */
const breadthOf = (plane, view) => (plane.height ? plane.height / PIXEL : (view.forward.x ? view.height : view.width) - plane.top / PIXEL);

/**
 * Where the copies of a strip begin along one axis, if one begins at a place.
 * @param {number} at @param {number} length of a strip @param {number} from @param {number} span to be covered @param {boolean} repeats
 */
function copies(at, length, from, span, repeats) {
  if (!repeats) return [at];
  const first = at - Math.ceil((at - from) / length) * length;
  return Array.from({ length: Math.ceil((from + span - first) / length) }, (_, i) => first + i * length);
}
