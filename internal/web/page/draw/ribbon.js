// Draws the body of a curved laser as one strip of light.

import { shade } from "./looks.js";

/** Its coats from the outermost in: the share of its width at the middle and at the tail, the light, and the opacity. */
const COATS = [
  [1.7, 1, 0, 0.2],
  [1.12, 0.75, -0.8, 0.75],
  [0.9, 0.55, 0, 1],
  [0.42, 0, 0.9, 1],
];

/**
 * @param {CanvasRenderingContext2D} g set to the field
 * @param {number[]} points x and y in turn, from the head @param {number} width @param {number} colour
 */
export function drawRibbon(g, points, width, colour) {
  const last = points.length / 2 - 1;
  if (last < 1) return;
  /** The direction to the head at each point. */
  const angles = Array.from({ length: last + 1 }, (_, i) => {
    const [a, b] = [2 * Math.max(i - 1, 0), 2 * Math.min(i + 1, last)];
    return Math.atan2(points[a + 1] - points[b + 1], points[a] - points[b]);
  });
  for (const [middle, tail, light, opacity] of COATS) {
    const radius = (/** @type {number} */ i) => (width / 2) * (middle + (tail - middle) * (i / last) ** 3);
    /** @param {number} i @param {number} side */
    const edge = (i, side) => g.lineTo(points[2 * i] - Math.sin(angles[i]) * radius(i) * side, points[2 * i + 1] + Math.cos(angles[i]) * radius(i) * side);
    /** @param {number} i @param {number} outwards */
    const cap = (i, outwards) => g.arc(points[2 * i], points[2 * i + 1], radius(i), outwards - Math.PI / 2, outwards + Math.PI / 2);
    g.beginPath();
    cap(0, angles[0]);
    for (let i = 1; i < last; i++) edge(i, 1);
    cap(last, angles[last] + Math.PI);
    for (let i = last - 1; i > 0; i--) edge(i, -1);
    g.globalAlpha = opacity;
    g.fillStyle = shade(colour, light);
    g.fill();
  }
}
