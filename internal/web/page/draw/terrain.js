// Draws the maps of solid terrain, behind all else on the field.

import { PIXEL } from "../net/protocol.js";
import { endTile, firstTile, isSolid, mapOf } from "../play/terrain.js";

/** @import { Grid } from "../net/catalogue.js" */
/** @import { Figure } from "../play/figure.js" */
/** @import { Animation } from "./animation.js" */
/** @import { Pictures } from "./pictures.js" */
/** @import { Viewport } from "./viewport.js" */

/**
 * @param {CanvasRenderingContext2D} g set to the field
 * @param {Figure[]} figures
 * @param {{view: Viewport, pictures: Pictures, animation: Animation}} how
 */
export function drawTerrain(g, figures, { view, pictures, animation }) {
  for (const { kind, entity, x, y } of figures) {
    const grid = mapOf(kind)?.grid;
    if (!grid) continue;
    g.save();
    g.translate(x, y);
    const seen = { x: view.corner.x - x, y: view.corner.y - y, width: view.width, height: view.height };
    kind.looks.forEach((look, index) => {
      g.fillStyle = pictures.get(kind, index, animation.frame(entity, look)).pattern(g);
      outline(g, grid, seen, (column, row) => lookAt(grid, column, row, kind.looks.length) === index);
      g.fill();
    });
    g.restore();
  }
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
