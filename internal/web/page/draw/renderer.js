import { Form, Mode, PIXEL } from "../net/protocol.js";
import { Camera } from "../play/camera.js";
import { current } from "../play/readouts.js";
import { Animation } from "./animation.js";
import { Backdrop } from "./backdrop.js";
import { Crowd } from "./crowd.js";
import { Effects } from "./effects.js";
import { drawFigures } from "./figures.js";
import { countWipes, radians, wipes } from "./looks.js";
import { drawHitboxes, drawMarks } from "./marks.js";
import { Order } from "./order.js";
import { Pictures } from "./pictures.js";
import { Stars } from "./stars.js";
import { drawTerrain } from "./terrain.js";
import { Viewport } from "./viewport.js";

/** @import { Catalogue } from "../net/catalogue.js" */
/** @import { Client } from "../play/client.js" */
/** @import { Figure } from "../play/figure.js" */

/** Draws frames on the canvas that fills the window. */
export class Renderer {
  effects = new Effects();
  /** Whether hitboxes and kind names are drawn. */
  debug = false;
  #g;
  #box;
  /** The last match's, which the picture is laid out for. @type {Catalogue | null} */
  #catalogue = null;
  #camera = new Camera();
  #phone = matchMedia("(pointer: coarse)");
  #stale = false;
  #wipes = wipes;
  #stars = new Stars();
  #backdrop = new Backdrop();
  #animation = new Animation();
  #order = new Order();
  /** What is made for one size of window. */
  #pictures = new Pictures(1);
  #crowd = new Crowd({ left: 0, top: 0, width: 0, height: 0 });
  #edge = new Path2D();
  #outside = new Path2D();
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #now = 0;

  /** @param {HTMLCanvasElement} canvas @param {HTMLElement} box the part of the window that the field may use */
  constructor(canvas, box) {
    this.#g = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#box = box;
    countWipes(canvas);
    this.view = this.#fit();
    new ResizeObserver(() => (this.#stale = true)).observe(box);
    this.#phone.addEventListener("change", () => (this.#stale = true));
  }

  /** @param {number} now @param {Client | null} client @param {Figure[]} figures */
  draw(now, client, figures) {
    const g = this.#g;
    const seconds = Math.min(0.1, (now - this.#now) / 1000);
    const reducedMotion = (this.effects.reducedMotion = this.#reducedMotion.matches);
    this.#now = now;

    const catalogue = client?.catalogue ?? this.#catalogue;
    if (this.#stale || this.#wipes !== wipes || catalogue !== this.#catalogue) {
      this.#catalogue = catalogue;
      this.view = this.#fit();
    }
    const { view, effects } = this;
    const roams = Boolean(catalogue?.view.width);
    if (client) this.#camera.follow(client, figures, seconds);
    view.moveTo(this.#camera.corner);

    view.useScreen(g);
    g.clearRect(0, 0, innerWidth + 1, innerHeight + 1);
    const pace = client?.playing ? (client.room?.speed ?? 100) / 100 : 0;
    const drift = client?.mirror.mode === Mode.paused ? 0 : 0.25;
    this.#stars.advance(seconds, reducedMotion || roams ? 0 : pace || 0.25);
    this.#backdrop.advance(client && current(client, Form.backdrop), seconds, reducedMotion ? 0 : pace || drift);
    this.#animation.advance(seconds * pace);
    this.#stars.draw(g, innerWidth, innerHeight, view);
    effects.advance(seconds);
    if (!client?.room) return;

    g.fillStyle = "#02030a99";
    g.fill(this.#outside, "evenodd");

    g.save();
    g.clip(this.#edge);
    this.#backdrop.draw(g, view, roams);
    view.useField(g);
    const tremor = effects.tremor();
    g.translate(tremor.x, tremor.y);
    const tools = { view, pictures: this.#pictures, animation: this.#animation, order: this.#order, crowd: this.#crowd, reducedMotion };
    drawTerrain(g, figures, tools);
    drawFigures(g, figures, tools);
    effects.draw(g);
    view.useScreen(g);
    drawMarks(g, view, figures, client.room.seats);
    effects.drawLabels(g, view);
    if (this.debug) drawHitboxes(g, view, figures);
    g.restore();
  }

  /** Sizes the canvas, and starts afresh with all that is painted ahead. */
  #fit() {
    const catalogue = this.#catalogue;
    const { width, height } = catalogue?.view.width ? catalogue.view : (catalogue ?? { width: 1920 * PIXEL, height: 1080 * PIXEL });
    const angle = radians(catalogue?.forward ?? 0);
    const view = new Viewport(this.#box.getBoundingClientRect(), width / PIXEL, height / PIXEL, devicePixelRatio, {
      forward: { x: Math.round(Math.cos(angle)), y: Math.round(Math.sin(angle)) },
      mayTurn: this.#phone.matches && !catalogue?.upright,
    });
    this.#g.canvas.width = Math.round(innerWidth * view.density);
    this.#g.canvas.height = Math.round(innerHeight * view.density);
    this.#pictures = new Pictures(view.scale * view.density);
    const { pixels, density } = view;
    this.#crowd = new Crowd(pixels);
    this.#edge = new Path2D(); // on whole pixels, since a soft clip is slow
    this.#edge.rect(pixels.left / density, pixels.top / density, pixels.width / density, pixels.height / density);
    this.#outside = new Path2D(this.#edge);
    this.#outside.rect(0, 0, innerWidth, innerHeight);
    this.#stale = false;
    this.#wipes = wipes;
    return view;
  }
}
