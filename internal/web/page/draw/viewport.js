/** More pixels than this cost a phone its frame rate and add little. */
const MAX_DENSITY = 2;

/**
 * Fits the field into a box on the screen. On an upright screen the field is
 * turned, so that the ships fly upwards and it is nearly twice the size.
 */
export class Viewport {
  /**
   * @param {{left: number, top: number, width: number, height: number}} box in CSS pixels
   * @param {number} width of the field, in its pixels
   * @param {number} height
   * @param {number} density device pixels in a CSS pixel
   */
  constructor(box, width, height, density) {
    this.width = width;
    this.height = height;
    this.density = Math.min(MAX_DENSITY, density);
    const flat = Math.min(box.width / width, box.height / height);
    const upright = Math.min(box.width / height, box.height / width);
    this.turned = upright > flat * 1.2;
    /** CSS pixels in a pixel of the field. */
    this.scale = Math.max(0.01, this.turned ? upright : flat);
    const [across, down] = this.turned ? [height, width] : [width, height];
    this.screen = {
      left: box.left + (box.width - across * this.scale) / 2,
      top: box.top + (box.height - down * this.scale) / 2,
      width: across * this.scale,
      height: down * this.scale,
    };
  }

  /** A point of the field in CSS pixels. @param {number} x @param {number} y */
  toScreen(x, y) {
    const [across, down] = this.turned ? [y, this.width - x] : [x, y];
    return { x: this.screen.left + across * this.scale, y: this.screen.top + down * this.scale };
  }

  /** The box on the screen of a box in the field. @param {{x: number, y: number, width: number, height: number}} box */
  boxToScreen({ x, y, width, height }) {
    const a = this.toScreen(x, y);
    const b = this.toScreen(x + width, y + height);
    return { x: a.x, y: Math.min(a.y, b.y), width: b.x - a.x, height: Math.abs(b.y - a.y) };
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
    if (this.turned) g.rotate(-Math.PI / 2);
    g.scale(this.scale, this.scale);
  }
}
