// Draws the maps of solid terrain, behind all else on the field.

import { assets } from "../net/assets.js";
import { PIXEL } from "../net/protocol.js";
import { endTile, firstTile, isSolid, mapOf } from "../play/terrain.js";
import { Layers } from "./layers.js";

/** @import { Grid } from "../net/catalogue.js" */
/** @import { Drawing } from "../net/drawing.js" */
/** @import { Figure } from "../play/figure.js" */
/** @import { Animation } from "./animation.js" */
/** @import { Pictures } from "./pictures.js" */
/** @import { Viewport } from "./viewport.js" */

/** What is painted ahead for each map. Like the Pictures, it lasts until the screen changes. @type {WeakMap<Pictures, Map<Grid, Layers>>} */
const painted = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} g set to the field
 * @param {Figure[]} figures
 * @param {{view: Viewport, pictures: Pictures, animation: Animation}} how
 */
export function drawTerrain(g, figures, { view, pictures, animation }) {
  for (let i = 0; i < figures.length; i++) {
    const grid = mapOf(figures[i].kind)?.grid;
    if (!grid) continue;
    const { kind, entity, x, y } = figures[i];
    g.save();
    g.translate(x, y);
    const seen = { x: view.corner.x - x, y: view.corner.y - y, width: view.width, height: view.height };
    const drawing = assets.drawing(mapOf(kind)?.drawing ?? "");
    if (drawing) {
      const scale = view.scale * view.density;
      snapToPixels(g, scale);
      layersOf(pictures, grid, drawing, scale).draw(g, { x: seen.x * scale, y: seen.y * scale, width: seen.width * scale, height: seen.height * scale }, animation.seconds);
    } else {
      kind.looks.forEach((look, index) => {
        g.fillStyle = pictures.get(kind, index, animation.frame(entity, look)).pattern(g);
        outline(g, grid, seen, (column, row) => lookAt(grid, column, row, kind.looks.length) === index);
        g.fill();
      });
    }
    g.restore();
  }
}

/** Sets g to device pixels, from the whole one that is nearest to its origin. @param {CanvasRenderingContext2D} g @param {number} scale */
function snapToPixels(g, scale) {
  const { a, b, c, d, e, f } = g.getTransform();
  g.setTransform(Math.round(a / scale), Math.round(b / scale), Math.round(c / scale), Math.round(d / scale), Math.round(e), Math.round(f));
}

/** @param {Pictures} pictures @param {Grid} grid @param {Drawing} drawing @param {number} scale device pixels in a pixel of the field */
function layersOf(pictures, grid, drawing, scale) {
  const all = painted.get(pictures) ?? new Map();
  if (!all.has(grid)) {
    all.set(grid, new Layers(drawing, { x: (scale * grid.tile.x) / PIXEL / drawing.tileWidth, y: (scale * grid.tile.y) / PIXEL / drawing.tileHeight }));
    painted.set(pictures, all);
  }
  return /** @type {Layers} */ (all.get(grid));
}

/** Of three looks, the second is for a tile that is open above, and the third for one that is open below. @param {Grid} grid @param {number} column @param {number} row @param {number} looks */
function lookAt(grid, column, row, looks) {
  if (!isSolid(grid, column, row)) return -1;
  if (looks < 3) return 0;
  if (row > 0 && !isSolid(grid, column, row - 1)) return 1;
  return row < grid.rows - 1 && !isSolid(grid, column, row + 1) ? 2 : 0;
}

/**
 * Makes one path of the chosen tiles that are in sight, so that no seam shows between them.
 * @param {CanvasRenderingContext2D} g @param {Grid} grid @param {{x: number, y: number, width: number, height: number}} seen
 * @param {(column: number, row: number) => boolean} chosen
 */
function outline(g, { tile, columns, rows }, seen, chosen) {
  const [width, height] = [tile.x / PIXEL, tile.y / PIXEL];
  const end = endTile(seen.x + seen.width, width, columns);
  g.beginPath();
  for (let row = firstTile(seen.y, height, rows); row < endTile(seen.y + seen.height, height, rows); row++) {
    for (let column = firstTile(seen.x, width, columns); column < end; column++) {
      const first = column;
      while (column < end && chosen(column, row)) column++;
      if (column > first) g.rect(first * width, row * height, (column - first) * width, height);
    }
  }
}
