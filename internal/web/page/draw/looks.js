// Paints the looks of the server's catalogue. The page knows no kind by name.

import { assets } from "../net/assets.js";
import { TURN } from "../net/course.js";
import { PIXEL } from "../net/protocol.js";
import { frameOf } from "./frames.js";

/** @import { Frame, Kind, Look } from "../net/catalogue.js" */

/** @type {Look} */
const PLAIN = { forward: 0, shape: "box", colour: 0xcccccc, rows: [], image: "", clip: [], margin: 0, spacing: 0, frames: 0, frameTime: 0, sheetRows: 0, sheetRow: 0, width: 0, height: 0, layer: 0, once: false, tiled: false, faces: false, glow: false };
/** The side of a tile that has no size of its own, in pixels of the field. */
const TILE = 64;
/** A wider picture is shrunk here, since a browser would shrink its canvas coarsely. */
const MAX_ICON = 96;

/** @param {Kind} kind @param {number} index */
export const lookOf = (kind, index) => kind.looks[index] ?? kind.looks[0] ?? PLAIN;

/** Light is taken in so many steps each way. */
const LIGHTS = 20;
/** @type {Map<number, string>} */
const shades = new Map();

/**
 * A CSS colour.
 * @param {number} colour 0xRRGGBB @param {number} [light] from -1, black, to 1, white
 */
export function shade(colour, light = 0) {
  const steps = Math.round(light * LIGHTS);
  const key = colour * (2 * LIGHTS + 1) + steps;
  let text = shades.get(key);
  if (!text) shades.set(key, (text = mixed(colour, steps / LIGHTS)));
  return text;
}

/** @param {number} colour @param {number} light */
function mixed(colour, light) {
  const channels = [16, 8, 0].map((shift) => (colour >> shift) & 0xff);
  return `rgb(${channels.map((c) => Math.round(c + (light > 0 ? 255 - c : c) * light)).join(" ")})`;
}

/** An angle of the server's, in radians. @param {number} angle */
export const radians = (angle) => (2 * Math.PI * angle) / TURN;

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

/** @param {Look} look @param {number} width @param {number} height @param {number} size 1 fills the box */
function outline({ shape, forward }, width, height, size) {
  const [cx, cy, rx, ry] = [width / 2, height / 2, (width / 2) * size, (height / 2) * size];
  const path = new Path2D();
  const polygon = POLYGONS.get(shape);
  if (polygon) {
    const [cos, sin] = [Math.cos(radians(forward)), Math.sin(radians(forward))];
    for (const [x, y] of polygon) path.lineTo(cx + (x * cos - y * sin) * rx, cy + (x * sin + y * cos) * ry);
    path.closePath();
  } else if (shape === "circle" || shape === "ring") {
    path.ellipse(cx, cy, rx, ry, 0, 0, 2 * Math.PI);
  } else {
    path.roundRect(cx - rx, cy - ry, 2 * rx, 2 * ry, Math.min(rx, ry) * 0.4);
  }
  return path;
}

/** @param {CanvasRenderingContext2D} g @param {Look} look @param {number} width @param {number} height */
function paintShape(g, look, width, height) {
  const { shape, colour } = look;
  const body = outline(look, width, height, 1);
  if (shape === "ring") body.addPath(outline(look, width, height, 0.6));
  const light = g.createLinearGradient(0, 0, 0, height);
  light.addColorStop(0, shade(colour, 0.35));
  light.addColorStop(0.5, shade(colour));
  light.addColorStop(1, shade(colour, -0.35));
  g.fillStyle = light;
  g.fill(body, "evenodd");
  if (shape === "ring") return;
  g.fillStyle = shade(colour, 0.75);
  g.fill(outline(look, width, height, 0.45));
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

/** How often a browser has taken back the memory of a canvas, which leaves it blank. What was painted before must be painted again. */
export let wipes = 0;

/** @param {HTMLCanvasElement} canvas */
export function countWipes(canvas) {
  for (const type of ["contextlost", "contextrestored"]) canvas.addEventListener(type, () => wipes++);
}

/** @param {number} width @param {number} height */
export function surface(width, height) {
  const canvas = document.createElement("canvas");
  countWipes(canvas);
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * A frame on a canvas of its own, upright and untrimmed. Scaled straight from its
 * picture, its neighbours would bleed in.
 * @param {ImageBitmap} image @param {Frame} frame
 */
export function cutOut(image, { x, y, w, h, rotated, width, height, left, top }) {
  const g = surface(width, height);
  if (rotated) g.setTransform(0, -1, 1, 0, left, top + w);
  else g.translate(left, top);
  g.drawImage(image, x, y, w, h, 0, 0, w, h);
  return g;
}

/** The size of a look's drawing, or of one tile, in pixels of the field. @param {Kind} kind @param {Look} look */
export function sizeOf(kind, look) {
  const image = assets.image(look.image);
  const tiled = look.tiled;
  // A picture's size allows for what sticks out of the box. The shape that stands in for it does not.
  if (look.width > 0 && (image || tiled || !look.image)) return { width: look.width / PIXEL, height: look.height / PIXEL };
  if (!tiled) return { width: kind.width / PIXEL, height: kind.height / PIXEL };
  return image ? frameOf(look, image, 0) : { width: TILE, height: TILE };
}

/** Fills a canvas with one frame of a look. @param {CanvasRenderingContext2D} g @param {Look} look @param {number} frame */
export function paintInto(g, look, frame) {
  const { width, height } = g.canvas;
  const image = assets.image(look.image);
  if (!image) return (look.rows.length > 0 ? paintSprite : paintShape)(g, look, width, height);
  const cut = cutOut(image, frameOf(look, image, frame));
  g.imageSmoothingEnabled = width < 2 * cut.canvas.width; // much enlarged, it is pixel art
  g.imageSmoothingQuality = "high";
  g.drawImage(cut.canvas, 0, 0, width, height);
}

/**
 * Paints a look on a canvas of its own, and again when its picture has come.
 * @param {Kind} kind @param {Look} look @param {number} scale canvas pixels in a pixel of the field
 */
export function paint(kind, look, scale) {
  const g = surface(1, 1);
  const repaint = () => {
    const { width, height } = sizeOf(kind, look);
    const fitted = look.image ? Math.min(scale, MAX_ICON / width) : scale;
    Object.assign(g.canvas, { width: Math.ceil(width * fitted), height: Math.ceil(height * fitted) });
    paintInto(g, look, 0);
  };
  repaint();
  g.canvas.addEventListener("contextrestored", repaint);
  if (look.image) void assets.arrival(look.image).then(repaint);
  return g.canvas;
}
