// How far a beam gets before a wall stops it: Terrain.Reach in Go. All is in pixels.

import { PIXEL } from "../net/protocol.js";
import { Extra } from "../net/records.js";
import { isSolid } from "./terrain.js";

/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */
/** @import { Placed } from "./terrain.js" */

/** @typedef {{blocks: Figure[], maps: Placed[]}} Walls */

/** The barrier of what stops the shots of both sides. */
const WALL = 3;

/** @param {Map<number, Figure>} figures @param {Placed[]} maps @returns {Walls} */
export function wallsOf(figures, maps) {
  /** @type {Figure[]} */
  const blocks = [];
  figures.forEach((figure) => figure.entity.extras[Extra.barrier] === WALL && blocks.push(figure));
  return { blocks, maps };
}

/**
 * @param {Walls} walls @param {Point} from @param {Point} way of length 1 @param {number} length
 * @param {number} gun the id of what it passes through, with all that is attached to it; or 0
 */
export function reach({ blocks, maps }, from, way, length, gun) {
  for (const block of blocks) {
    if (gun && [block.entity.id, block.entity.extras[Extra.carrier]].includes(gun)) continue;
    length = Math.min(length, toBlock(block, from, way));
  }
  for (const map of maps) length = toTile(map, from, way, length);
  return length;
}

/** A round block is taken as the box around it. @param {Figure} block @param {Point} from @param {Point} way */
function toBlock(block, from, way) {
  const { width, height } = block.hitbox ?? block;
  /** Where the line enters and leaves the block's span on one axis. @type {(centre: number, size: number, step: number) => number[]} */
  const span = (centre, size, step) => [(centre - size / 2) / step, (centre + size / 2) / step].sort((a, b) => a - b);
  const [x, y] = [span(block.x + block.width / 2 - from.x, width, way.x), span(block.y + block.height / 2 - from.y, height, way.y)];
  const enters = Math.max(x[0], y[0], 0);
  return enters < Math.min(x[1], y[1]) ? enters : Infinity;
}

/** Walks from tile to tile. @param {Placed} map @param {Point} from @param {Point} way @param {number} length */
function toTile({ grid, at }, from, way, length) {
  const [x, y] = (/** @type {const} */ (["x", "y"])).map((axis) => {
    const [start, tile, step] = [from[axis] - at[axis] / PIXEL, grid.tile[axis] / PIXEL, way[axis]];
    const index = Math.floor(start / tile);
    return { index, sign: Math.sign(step), each: tile / Math.abs(step), next: step ? ((index + Number(step > 0)) * tile - start) / step : Infinity };
  });
  for (let gone = 0; gone < length; ) {
    if (isSolid(grid, x.index, y.index)) return gone;
    const axis = x.next < y.next ? x : y;
    gone = axis.next;
    axis.index += axis.sign;
    axis.next += axis.each;
  }
  return length;
}
