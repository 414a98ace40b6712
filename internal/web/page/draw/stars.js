/** Far to near. Speeds are in CSS pixels a second, on a screen 1000 long. */
const LAYERS = [
  { count: 150, speed: 9, size: 1, streak: 0, colour: "#59689c" },
  { count: 60, speed: 26, size: 1.4, streak: 0.5, colour: "#8fa0d6" },
  { count: 18, speed: 75, size: 1.6, streak: 3, colour: "#8796c9" },
];

/** Parallax stars over the whole window. */
export class Stars {
  #layers = LAYERS.map((layer) => ({
    ...layer,
    stars: Array.from({ length: layer.count }, () => ({ along: Math.random(), across: Math.random() })),
  }));
  #travelled = 0;
  #pace = 0;

  /** @param {number} seconds @param {number} pace 1 in flight, 0 at rest */
  advance(seconds, pace) {
    this.#pace += (pace - this.#pace) * Math.min(1, seconds * 3);
    this.#travelled += seconds * this.#pace;
  }

  /** @param {CanvasRenderingContext2D} g @param {number} width @param {number} height @param {boolean} turned */
  draw(g, width, height, turned) {
    for (const { stars, speed, size, streak, colour } of this.#layers) {
      const length = size + streak * this.#pace;
      g.fillStyle = colour;
      for (const star of stars) {
        const along = (star.along + (this.#travelled * speed) / 1000) % 1;
        if (turned) g.fillRect(star.across * width, along * height, size, length);
        else g.fillRect((1 - along) * width, star.across * height, length, size);
      }
    }
  }
}
