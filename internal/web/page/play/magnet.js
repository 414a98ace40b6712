// A pick-up that the own ship draws is published as flying straight at where the ship
// was. By the present it would have flown past, so the page steers it as the server will.

import { PIXEL } from "../net/protocol.js";
import { positionAt } from "../net/records.js";

/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */

/** Indexes a magnetic pick-up's values: the player whose ship draws it. */
const DRAWN_TO = 3;

/**
 * Moves a pick-up's figure if the player draws it, and says whether it has arrived by a tick.
 * @param {Figure} figure @param {number} player @param {((tick: number) => Point) | undefined} shipAt the centre of their ship
 * @param {number} known the newest snapshot's tick @param {number} until
 */
export function attract(figure, player, shipAt, known, until) {
  const { entity } = figure;
  if (!shipAt || entity.values[DRAWN_TO] !== player) return false;
  const [halfX, halfY] = [(figure.width * PIXEL) / 2, (figure.height * PIXEL) / 2];
  const speed = Math.hypot(figure.stepX, figure.stepY);
  let { x, y } = positionAt(entity, known);
  for (let tick = known; tick < until; tick++) {
    const ship = shipAt(tick);
    const [wayX, wayY] = [ship.x - x - halfX, ship.y - y - halfY];
    const [length, step] = [Math.hypot(wayX, wayY), speed * Math.min(1, until - tick)];
    if (length <= step + Math.min(halfX, halfY)) return true;
    x += (wayX * step) / length;
    y += (wayY * step) / length;
  }
  [figure.x, figure.y] = [x / PIXEL, y / PIXEL];
  return false;
}
