/** @import { Point } from "../play/prediction.js" */

/** More pixels than this cost a phone its frame rate and add little. */
const MAX_DENSITY = 2;

/**
 * Fits what players see of the field into a box on the screen. On a phone that is
 * held the other way it may be turned, so that it is nearly twice the size.
 */
export class Viewport {
  /** The top-left corner of what is seen, in pixels of the field. */
  corner = { x: 0, y: 0 };

  /**
   * @param {{left: number, top: number, width: number, height: number}} box in CSS pixels
   * @param {number} width of what is seen, in pixels of the field
   * @param {number} height
   * @param {number} density device pixels in a CSS pixel
   * @param {{forward?: Point, mayTurn?: boolean}} [how] forward is the way that ships face, one long
   */
  constructor(box, width, height, density, { forward = { x: 1, y: 0 }, mayTurn = false } = {}) {
    this.width = width;
    this.height = height;
    this.forward = forward;
    this.density = Math.min(MAX_DENSITY, density);
    const straight = Math.min(box.width / width, box.height / height);
    const sideways = Math.min(box.width / height, box.height / width);
    this.turned = mayTurn && sideways > straight * 1.2;
    /** Quarter turns clockwise: whichever has the ships fly up the screen, or to the right. */
    this.quarters = this.turned ? -(forward.x + forward.y) : 0;
    /** CSS pixels in a pixel of the field. */
    this.scale = Math.max(0.01, this.turned ? sideways : straight);
    const [across, down] = this.turned ? [height, width] : [width, height];
    this.screen = {
      left: box.left + (box.width - across * this.scale) / 2,
      top: box.top + (box.height - down * this.scale) / 2,
      width: across * this.scale,
      height: down * this.scale,
    };
    const whole = (/** @type {number} */ length) => Math.round(length * this.density);
    /** The same box, in whole device pixels. */
    this.pixels = { left: whole(this.screen.left), top: whole(this.screen.top), width: whole(this.screen.width), height: whole(this.screen.height) };
  }

  /** Moves the view, by whole device pixels, so that what lies still does not shimmer. @param {Point} corner */
  moveTo({ x, y }) {
    const fine = this.scale * this.density;
    this.corner = { x: Math.round(x * fine) / fine, y: Math.round(y * fine) / fine };
  }

  /** A direction on the field as it is on the screen. @param {number} x @param {number} y */
  onScreen(x, y) {
    return this.turned ? { x: -this.quarters * y, y: this.quarters * x } : { x, y };
  }

  /** A direction on the screen as it is on the field. @param {number} x @param {number} y */
  direction(x, y) {
    return this.turned ? this.onScreen(-x, -y) : { x, y };
  }

  /** A point of the field in CSS pixels. @param {number} x @param {number} y */
  toScreen(x, y) {
    const { screen, scale, corner } = this;
    const way = this.onScreen(x - corner.x - this.width / 2, y - corner.y - this.height / 2);
    return { x: screen.left + screen.width / 2 + way.x * scale, y: screen.top + screen.height / 2 + way.y * scale };
  }

  /** A point in CSS pixels, on the field. @param {number} x @param {number} y */
  toField(x, y) {
    const { screen, scale, corner } = this;
    const way = this.direction(x - screen.left - screen.width / 2, y - screen.top - screen.height / 2);
    return { x: corner.x + this.width / 2 + way.x / scale, y: corner.y + this.height / 2 + way.y / scale };
  }

  /** The box on the screen of a box in the field. @param {{x: number, y: number, width: number, height: number}} box */
  boxToScreen({ x, y, width, height }) {
    const a = this.toScreen(x, y);
    const b = this.toScreen(x + width, y + height);
    return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(b.x - a.x), height: Math.abs(b.y - a.y) };
  }

  /** Makes a context draw in CSS pixels. @param {CanvasRenderingContext2D} g */
  useScreen(g) {
    g.setTransform(this.density, 0, 0, this.density, 0, 0);
  }

  /** Makes a context draw in pixels of the field. @param {CanvasRenderingContext2D} g */
  useField(g) {
    const origin = this.toScreen(0, 0);
    this.useScreen(g);
    g.translate(origin.x, origin.y);
    g.rotate((this.quarters * Math.PI) / 2);
    g.scale(this.scale, this.scale);
  }
}
