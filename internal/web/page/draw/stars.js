/** @import { Viewport } from "./viewport.js" */

/** Far to near. Speeds are in CSS pixels a second, on a screen 1000 long. */
const LAYERS = [
  { count: 150, speed: 9, size: 1, streak: 0, colour: "#59689c" },
  { count: 60, speed: 26, size: 1.4, streak: 0.5, colour: "#8fa0d6" },
  { count: 18, speed: 75, size: 1.6, streak: 3, colour: "#8796c9" },
];

/** A layer of this speed would move with the camera as the field does. */
const FIELD_SPEED = 150;

/** @param {number} n */
const wrapped = (n) => n - Math.floor(n);

/** Parallax stars over the whole window. */
export class Stars {
  #layers = LAYERS.map((layer) => ({
    ...layer,
    stars: Array.from({ length: layer.count }, () => ({ x: Math.random(), y: Math.random() })),
  }));
  #travelled = 0;
  #pace = 0;

  /** @param {number} seconds @param {number} pace 1 in flight, 0 at rest */
  advance(seconds, pace) {
    this.#pace += (pace - this.#pace) * Math.min(1, seconds * 3);
    this.#travelled += seconds * this.#pace;
  }

  /** @param {CanvasRenderingContext2D} g @param {number} width @param {number} height @param {Viewport} view */
  draw(g, width, height, view) {
    const way = view.onScreen(view.forward.x, view.forward.y);
    const camera = view.onScreen(view.corner.x * view.scale, view.corner.y * view.scale);
    for (const { stars, speed, size, streak, colour } of this.#layers) {
      const length = size + streak * this.#pace;
      const x = speed * ((way.x * this.#travelled) / 1000 + camera.x / FIELD_SPEED / width);
      const y = speed * ((way.y * this.#travelled) / 1000 + camera.y / FIELD_SPEED / height);
      g.fillStyle = colour;
      for (const star of stars) g.fillRect(wrapped(star.x - x) * width, wrapped(star.y - y) * height, way.x ? length : size, way.x ? size : length);
    }
  }
}
