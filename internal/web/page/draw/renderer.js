import { PIXEL } from "../net/protocol.js";
import { Effects } from "./effects.js";
import { drawFigures, drawHitboxes, drawMarks } from "./figures.js";
import { Pictures } from "./looks.js";
import { Stars } from "./stars.js";
import { Viewport } from "./viewport.js";

/** @import { Client } from "../play/client.js" */
/** @import { Figure } from "../play/scene.js" */

/** Draws frames on the canvas that fills the window. */
export class Renderer {
  effects = new Effects();
  /** Whether hitboxes and kind names are drawn. */
  debug = false;
  #g;
  #box;
  #field = { width: 1920, height: 1080 };
  #stale = false;
  #stars = new Stars();
  #pictures = new Pictures(1);
  #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #now = 0;

  /** @param {HTMLCanvasElement} canvas @param {HTMLElement} box the part of the window that the field may use */
  constructor(canvas, box) {
    this.#g = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#box = box;
    this.view = this.#fit();
    new ResizeObserver(() => (this.#stale = true)).observe(box);
  }

  /** @param {number} now @param {Client | null} client @param {Figure[]} figures */
  draw(now, client, figures) {
    const g = this.#g;
    const seconds = Math.min(0.1, (now - this.#now) / 1000);
    const calm = (this.effects.calm = this.#calm.matches);
    this.#now = now;

    const catalogue = client?.catalogue;
    const field = catalogue ? { width: catalogue.width / PIXEL, height: catalogue.height / PIXEL } : this.#field;
    if (this.#stale || field.width !== this.#field.width || field.height !== this.#field.height) {
      this.#field = field;
      this.view = this.#fit();
    }
    const { view, effects } = this;

    view.useScreen(g);
    g.clearRect(0, 0, innerWidth + 1, innerHeight + 1);
    this.#stars.advance(seconds, calm ? 0 : client?.playing ? (client.room?.speed ?? 100) / 100 : 0.25);
    this.#stars.draw(g, innerWidth, innerHeight, view.turned);
    effects.advance(seconds);
    if (!client?.room) return;

    const { left, top, width, height } = view.screen;
    const edge = new Path2D();
    edge.rect(left, top, width, height);
    const outside = new Path2D(edge);
    outside.rect(0, 0, innerWidth, innerHeight);
    g.fillStyle = "#02030a99";
    g.fill(outside, "evenodd");

    g.save();
    g.clip(edge);
    view.useField(g);
    const tremor = effects.tremor();
    g.translate(tremor.x, tremor.y);
    drawFigures(g, figures, this.#pictures, calm);
    effects.draw(g);
    view.useScreen(g);
    drawMarks(g, view, figures, client.room.seats);
    effects.drawLabels(g, view);
    if (this.debug) drawHitboxes(g, view, figures);
    g.restore();
  }

  #fit() {
    const view = new Viewport(this.#box.getBoundingClientRect(), this.#field.width, this.#field.height, devicePixelRatio);
    this.#g.canvas.width = Math.round(innerWidth * view.density);
    this.#g.canvas.height = Math.round(innerHeight * view.density);
    this.#pictures = new Pictures(view.scale * view.density);
    this.#stale = false;
    return view;
  }
}
