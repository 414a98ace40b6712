// Paints the looks of the server's catalogue. The page knows no kind by name.

import { PIXEL } from "../net/protocol.js";

/** @import { Kind, Look } from "../net/messages.js" */

/** @type {Look} */
const PLAIN = { shape: "box", colour: 0xcccccc, rows: [] };
/** Room for the glow around a picture, in pixels of the field. */
export const GLOW = 22;
const MAX_PICTURE = 2048;

/** @param {Kind} kind @param {number} index */
export const lookOf = (kind, index) => kind.looks[index] ?? kind.looks[0] ?? PLAIN;

/**
 * A CSS colour.
 * @param {number} colour 0xRRGGBB @param {number} [light] from -1, black, to 1, white
 */
export function shade(colour, light = 0) {
  const channels = [16, 8, 0].map((shift) => (colour >> shift) & 0xff);
  return `rgb(${channels.map((c) => Math.round(c + (light > 0 ? 255 - c : c) * light)).join(" ")})`;
}

/** Corners around the centre, the first pointing left. @param {number} n @param {(i: number) => number} radius */
const corners = (n, radius) =>
  Array.from({ length: n }, (_, i) => [Math.cos, Math.sin].map((f) => -f((2 * Math.PI * i) / n) * radius(i)));

const ARM = 0.34;

/** Outlines within the square from -1 to 1. */
const POLYGONS = new Map([
  ["diamond", corners(4, () => 1)],
  ["triangle", [[-1, 0], [1, -1], [1, 1]]],
  ["hexagon", [[-1, 0], [-0.5, -1], [0.5, -1], [1, 0], [0.5, 1], [-0.5, 1]]],
  ["star", corners(10, (i) => (i % 2 ? 0.45 : 1))],
  ["cross", [[-1, -ARM], [-ARM, -ARM], [-ARM, -1], [ARM, -1], [ARM, -ARM], [1, -ARM], [1, ARM], [ARM, ARM], [ARM, 1], [-ARM, 1], [-ARM, ARM], [-1, ARM]]],
]);

/** @param {string} shape @param {number} width @param {number} height @param {number} size 1 fills the box */
function outline(shape, width, height, size) {
  const [cx, cy, rx, ry] = [width / 2, height / 2, (width / 2) * size, (height / 2) * size];
  const path = new Path2D();
  const polygon = POLYGONS.get(shape);
  if (polygon) {
    for (const [x, y] of polygon) path.lineTo(cx + x * rx, cy + y * ry);
    path.closePath();
  } else if (shape === "circle" || shape === "ring") {
    path.ellipse(cx, cy, rx, ry, 0, 0, 2 * Math.PI);
  } else {
    path.roundRect(cx - rx, cy - ry, 2 * rx, 2 * ry, Math.min(rx, ry) * 0.4);
  }
  return path;
}

/** @param {CanvasRenderingContext2D} g @param {Look} look @param {number} width @param {number} height */
function paintShape(g, { shape, colour }, width, height) {
  const body = outline(shape, width, height, 1);
  if (shape === "ring") body.addPath(outline(shape, width, height, 0.6));
  const light = g.createLinearGradient(0, 0, 0, height);
  light.addColorStop(0, shade(colour, 0.35));
  light.addColorStop(0.5, shade(colour));
  light.addColorStop(1, shade(colour, -0.35));
  g.fillStyle = light;
  g.fill(body, "evenodd");
  if (shape === "ring") return;
  g.fillStyle = shade(colour, 0.75);
  g.fill(outline(shape, width, height, 0.45));
}

/** @param {CanvasRenderingContext2D} g @param {Look} look @param {number} width @param {number} height */
function paintSprite(g, { rows, colour }, width, height) {
  const inks = new Map([["#", shade(colour)], ["+", shade(colour, 0.5)], ["-", shade(colour, -0.45)], ["o", "#fff"]]);
  // Cells end on whole pixels, or seams would show between them.
  const left = (/** @type {number} */ column) => Math.round((column * width) / rows[0].length);
  const top = (/** @type {number} */ row) => Math.round((row * height) / rows.length);
  rows.forEach((cells, row) => {
    [...cells].forEach((cell, column) => {
      const ink = inks.get(cell);
      if (!ink) return;
      g.fillStyle = ink;
      g.fillRect(left(column), top(row), left(column + 1) - left(column), top(row + 1) - top(row));
    });
  });
}

/** @param {number} width @param {number} height */
function surface(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Paints a look on a canvas of its own.
 * @param {Kind} kind @param {Look} look @param {number} scale canvas pixels in a pixel of the field
 */
export function paint(kind, look, scale) {
  const g = surface((kind.width / PIXEL) * scale, (kind.height / PIXEL) * scale);
  (look.rows.length > 0 ? paintSprite : paintShape)(g, look, g.canvas.width, g.canvas.height);
  return g.canvas;
}

/** Each look, painted once with its glow, so that a frame only copies pictures. */
export class Pictures {
  /** @type {WeakMap<Look | Kind, {plain: HTMLCanvasElement, white: HTMLCanvasElement}>} */
  #painted = new WeakMap();
  #scale;

  /** @param {number} scale device pixels in a pixel of the field */
  constructor(scale) {
    this.#scale = scale;
  }

  /** The pictures cover the box, and GLOW around it. @param {Kind} kind @param {number} index */
  get(kind, index) {
    const look = lookOf(kind, index);
    const key = look === PLAIN ? kind : look;
    let pictures = this.#painted.get(key);
    if (!pictures) {
      const scale = Math.min(Math.max(1, this.#scale), MAX_PICTURE / (Math.max(kind.width, kind.height) / PIXEL + 2 * GLOW));
      const body = paint(kind, look, scale);
      const margin = Math.round(GLOW * scale);
      const [plain, white] = [0, 1].map(() => surface(body.width + 2 * margin, body.height + 2 * margin));
      plain.shadowColor = shade(look.colour);
      plain.shadowBlur = margin * 0.8;
      plain.drawImage(body, margin, margin);
      white.drawImage(plain.canvas, 0, 0);
      // Something small casts little light, and on a phone would be missed.
      if (kind.width * kind.height < (24 * PIXEL) ** 2) {
        plain.shadowBlur = margin * 0.45;
        for (let i = 0; i < 2; i++) plain.drawImage(body, margin, margin);
      }
      white.globalCompositeOperation = "source-in";
      white.fillStyle = "#fff";
      white.fillRect(0, 0, white.canvas.width, white.canvas.height);
      pictures = { plain: plain.canvas, white: white.canvas };
      this.#painted.set(key, pictures);
    }
    return pictures;
  }
}
