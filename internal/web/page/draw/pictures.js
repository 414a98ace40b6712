// Each look, painted once at the screen's scale, so that a frame only copies pictures.

import { assets } from "../net/assets.js";
import { PIXEL, Role } from "../net/protocol.js";
import { Stamp } from "./crowd.js";
import { lookOf, paintInto, shade, sizeOf, surface } from "./looks.js";

/** @import { Kind, Look } from "../net/catalogue.js" */

const MAX_PICTURE = 2048;
/** Room for the glow around a picture, in pixels of the field. A missile has less, since there may be thousands. */
const GLOW = 22;
const MISSILE_GLOW = 9;
/** A picture is kept turned to this many angles. */
export const TURNS = 64;
/** The opacity of what is dimmed. */
export const DIM = 0.55;

/** One frame of a look. */
class Picture {
  /** @type {HTMLCanvasElement | undefined} */
  #white;
  /** By turn, and then the same dimmed. @type {Stamp[]} */
  #turned = [];
  /** @type {CanvasPattern | null} */
  #pattern = null;

  /** @param {Kind} kind @param {Look} look @param {number} frame @param {number} screenScale */
  constructor(kind, look, frame, screenScale) {
    const { width, height } = sizeOf(kind, look);
    const drawn = assets.image(look.image) !== undefined;
    const missile = kind.role === Role.enemyMissile || kind.role === Role.playerMissile;
    const glows = !look.tiled && (!drawn || look.glow);
    const glow = !glows ? 0 : missile ? MISSILE_GLOW : GLOW;
    const scale = Math.min(screenScale, MAX_PICTURE / (Math.max(width, height) + 2 * glow));
    const body = surface(width * scale, height * scale);
    paintInto(body, look, frame);
    this.canvas = glows ? withGlow(body.canvas, look.colour, Math.ceil(glow * scale), kind, drawn) : body.canvas;
    /** Its size with the glow, in pixels of the field. */
    this.width = (width * this.canvas.width) / body.canvas.width;
    this.height = (height * this.canvas.height) / body.canvas.height;
    /** Whether a pixel of it is a pixel of the screen. */
    this.exact = scale === screenScale;
  }

  /** Its silhouette, for the flash of a hit. */
  get white() {
    if (!this.#white) {
      const g = surface(this.canvas.width, this.canvas.height);
      g.drawImage(this.canvas, 0, 0);
      g.globalCompositeOperation = "source-in";
      g.fillStyle = "#fff";
      g.fillRect(0, 0, g.canvas.width, g.canvas.height);
      this.#white = g.canvas;
    }
    return this.#white;
  }

  /** @param {number} step from 0 up to TURNS @param {boolean} dim */
  turned(step, dim) {
    return (this.#turned[dim ? TURNS + step : step] ??= turn(this.canvas, (step * 2 * Math.PI) / TURNS, dim ? DIM : 1));
  }

  /** It, repeated, for a context that draws in pixels of the field. @param {CanvasRenderingContext2D} g */
  pattern(g) {
    if (!this.#pattern) {
      this.#pattern = /** @type {CanvasPattern} */ (g.createPattern(this.canvas, "repeat"));
      this.#pattern.setTransform(new DOMMatrix().scale(this.width / this.canvas.width, this.height / this.canvas.height));
    }
    return this.#pattern;
  }
}

/** @param {HTMLCanvasElement} body @param {number} colour @param {number} margin @param {Kind} kind @param {boolean} drawn */
function withGlow(body, colour, margin, kind, drawn) {
  const g = surface(body.width + 2 * margin, body.height + 2 * margin);
  /** @param {string} light @param {number} reach */
  const halo = (light, reach) => {
    g.shadowColor = light;
    g.shadowBlur = margin * reach;
    g.drawImage(body, margin, margin);
  };
  halo(shade(colour), 0.8);
  // Something small casts little light, and on a phone would be missed.
  if (kind.width * kind.height < (24 * PIXEL) ** 2) for (let i = 0; i < 2; i++) halo(shade(colour), 0.6);
  // A dark rim inside the light sets an enemy's missile off from any backdrop.
  if (kind.role === Role.enemyMissile && !drawn) for (let i = 0; i < 2; i++) halo("#000", 0.25);
  return g.canvas;
}

/** @param {HTMLCanvasElement} canvas @param {number} angle @param {number} opacity */
function turn(canvas, angle, opacity) {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const turned = new OffscreenCanvas(Math.ceil(canvas.width * cos + canvas.height * sin), Math.ceil(canvas.width * sin + canvas.height * cos));
  const g = /** @type {OffscreenCanvasRenderingContext2D} */ (turned.getContext("2d"));
  g.translate(g.canvas.width / 2, g.canvas.height / 2);
  g.rotate(angle);
  g.globalAlpha = opacity;
  g.drawImage(canvas, -canvas.width / 2, -canvas.height / 2);
  return new Stamp(turned.transferToImageBitmap());
}

export class Pictures {
  /** By look, and then by frame. @type {WeakMap<Kind, Picture[][]>} */
  #painted = new WeakMap();
  /** The kind last asked for, which the next is likely to be, and its pictures. @type {Kind | null} */
  #kind = null;
  /** @type {Picture[][]} */
  #looks = [];
  #arrivals = assets.arrivals;
  #scale;

  /** @param {number} scale device pixels in a pixel of the field */
  constructor(scale) {
    this.#scale = scale;
  }

  /** @param {Kind} kind @param {number} index of the look @param {number} frame */
  get(kind, index, frame) {
    if (this.#arrivals !== assets.arrivals) {
      this.#arrivals = assets.arrivals;
      this.#painted = new WeakMap();
      this.#kind = null;
    }
    if (kind !== this.#kind) {
      this.#kind = kind;
      this.#painted.set(kind, (this.#looks = this.#painted.get(kind) ?? []));
    }
    const frames = (this.#looks[index < kind.looks.length ? index : 0] ??= []);
    return (frames[frame] ??= new Picture(kind, lookOf(kind, index), frame, this.#scale));
  }
}
