// Explosions, sparks and floating scores. Lengths are in pixels of the field, times in seconds.

import { shade } from "./looks.js";

/** @import { Point } from "../play/prediction.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {Point & {age: number, life: number, colour: string}} Effect */

const MAX_EACH = 500;
const DRAG = 3.2;
/** Among so many blasts, that of a small thing is made smaller, lest they hide the ships. */
const BUSY = 8;
/** Points that are scored within this distance and time of others are added to their label. */
const NEAR = 160;
const SOON = 0.5;

/** @param {number} low @param {number} high */
const between = (low, high) => low + Math.random() * (high - low);

/** Ages some effects, and drops those that are over and the oldest of too many. @param {Effect[]} list @param {number} seconds */
function grow(list, seconds) {
  let kept = 0;
  for (let i = Math.max(0, list.length - MAX_EACH); i < list.length; i++) {
    if ((list[i].age += seconds) < list[i].life) list[kept++] = list[i];
  }
  list.length = kept;
}

export class Effects {
  /** With reduced motion nothing flies or shakes: things only fade. */
  reducedMotion = false;
  /** @type {(Effect & {vx: number, vy: number, size: number})[]} */
  #sparks = [];
  /** @type {(Effect & {radius: number})[]} */
  #blasts = [];
  /** @type {(Effect & {text: string, points?: number})[]} */
  #labels = [];
  #shake = 0;

  /** @param {Point} at @param {number} colour @param {number} size of what blew up */
  explode(at, colour, size) {
    const power = Math.sqrt(Math.min(size, 300) / 40) * (size < 50 && this.#blasts.length > BUSY ? 0.5 : 1);
    this.#blasts.push({ ...at, age: 0, life: 0.45 * power, colour: shade(colour, 0.2), radius: 75 * power });
    this.sparkle(at, colour, Math.round(26 * power), power);
    if (power > 1.5) this.shake(7 * power);
  }

  /** @param {Point} at @param {number} colour @param {number} count @param {number} power 1 for an ordinary enemy */
  sparkle(at, colour, count, power) {
    for (let i = 0; i < count && !this.reducedMotion; i++) {
      const angle = between(0, 2 * Math.PI);
      const speed = between(80, 520) * power;
      this.#sparks.push({
        ...at, age: 0, life: between(0.3, 0.85) * power, colour: shade(colour, between(0, 0.8)),
        vx: Math.cos(angle) * speed, vy: Math.sin(angle) * speed, size: between(3, 8) * Math.sqrt(power),
      });
    }
  }

  /** A brief small light. @param {Point} at @param {number} colour */
  glint(at, colour) {
    this.#blasts.push({ ...at, age: 0, life: 0.13, colour: shade(colour, 0.4), radius: 22 });
  }

  /** @param {Point} at @param {string} text @param {number} colour */
  label(at, text, colour) {
    this.#labels.push({ ...at, age: 0, life: 1, colour: shade(colour, 0.45), text });
  }

  /** @param {Point} at @param {number} points @param {number} colour */
  score(at, points, colour) {
    const light = shade(colour, 0.45);
    let label = this.#labels.find((l) => l.points && l.colour === light && l.age < SOON && Math.hypot(l.x - at.x, l.y - at.y) < NEAR);
    if (!label) this.#labels.push((label = { ...at, age: 0, life: 1, colour: light, text: "" }));
    label.points = (label.points ?? 0) + points;
    label.text = `+${label.points}`;
  }

  /** @param {number} pixels */
  shake(pixels) {
    if (!this.reducedMotion) this.#shake = Math.max(this.#shake, pixels);
  }

  /** How far the field is shaken in this frame. */
  tremor() {
    return { x: between(-1, 1) * this.#shake, y: between(-1, 1) * this.#shake };
  }

  /** @param {number} seconds */
  advance(seconds) {
    grow(this.#sparks, seconds);
    grow(this.#blasts, seconds);
    grow(this.#labels, seconds);
    this.#shake = this.#shake > 0.3 ? this.#shake * Math.exp(-9 * seconds) : 0;
  }

  /** @param {CanvasRenderingContext2D} g set to the field */
  draw(g) {
    g.globalCompositeOperation = "lighter";
    for (const { x, y, age, life, colour, radius } of this.#blasts) {
      const left = 1 - age / life;
      const r = radius * (this.reducedMotion ? 0.6 : 1 - 0.75 * left ** 3);
      const light = g.createRadialGradient(x, y, 0, x, y, r);
      light.addColorStop(0, "#fff");
      light.addColorStop(0.35, colour);
      light.addColorStop(1, "#0000");
      g.beginPath();
      g.arc(x, y, r, 0, 2 * Math.PI);
      g.globalAlpha = left ** 2;
      g.fillStyle = light;
      g.fill();
      g.strokeStyle = colour;
      g.lineWidth = (radius / 16) * left;
      g.stroke();
    }
    for (const { x, y, vx, vy, age, life, colour, size } of this.#sparks) {
      const flown = (1 - Math.exp(-DRAG * age)) / DRAG;
      g.globalAlpha = 1 - (age / life) ** 2;
      g.fillStyle = colour;
      g.fillRect(x + vx * flown - size / 2, y + vy * flown - size / 2, size, size);
    }
    g.globalAlpha = 1;
    g.globalCompositeOperation = "source-over";
  }

  /** @param {CanvasRenderingContext2D} g set to the screen @param {Viewport} view */
  drawLabels(g, view) {
    g.font = `italic 800 ${Math.max(12, 24 * view.scale)}px system-ui, sans-serif`;
    g.textAlign = "center";
    for (const { x, y, age, life, colour, text } of this.#labels) {
      const at = view.toScreen(x, y);
      g.globalAlpha = Math.min(1, 2.5 * (1 - age / life));
      g.fillStyle = colour;
      g.fillText(text, at.x, at.y - (28 + (this.reducedMotion ? 0 : 44 * age)) * view.scale);
    }
    g.globalAlpha = 1;
  }
}
