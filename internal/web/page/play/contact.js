// The server's word on a hit comes a round trip after the player has seen it.
// Until then the page hides a missile that it expects to be spent.

import { PIXEL } from "../net/protocol.js";

/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */

/**
 * A hitbox on its way: a box with round corners, whose centre is offset from `at`.
 * @typedef {{offset: Point, half: Point, radius: number, at: (tick: number) => Point}} Body
 */

/**
 * Returns null for a capsule, and for what pierces: those are left to the server.
 * @param {Figure} figure @param {Body["at"]} at the corner of its box
 * @returns {Body | null}
 */
export function bodyOf({ width, height, hitbox }, at) {
  if (hitbox?.pierces || hitbox?.shape === "capsule") return null;
  const halves = (/** @type {{width: number, height: number}} */ box) => ({
    x: Math.round(box.width * PIXEL) / 2, y: Math.round(box.height * PIXEL) / 2,
  });
  const offset = halves({ width, height });
  const half = hitbox ? halves(hitbox) : offset;
  return hitbox?.shape === "circle" ? { offset, half: { x: 0, y: 0 }, radius: half.x, at } : { offset, half, radius: 0, at };
}

/**
 * Returns the first tick in [from, to] at which a missile overlaps a target, or
 * null. As on the server, shapes that only touch miss.
 * @param {Body} missile @param {Body[]} targets @param {number} from @param {number} to
 */
export function firstContact(missile, targets, from, to) {
  for (let tick = from; tick <= to; tick++) {
    const m = missile.at(tick);
    for (const target of targets) {
      const t = target.at(tick);
      const x = Math.abs(m.x + missile.offset.x - t.x - target.offset.x) - missile.half.x - target.half.x;
      const y = Math.abs(m.y + missile.offset.y - t.y - target.offset.y) - missile.half.y - target.half.y;
      if ((x < 0 && y < 0) || Math.max(x, 0) ** 2 + Math.max(y, 0) ** 2 < (missile.radius + target.radius) ** 2) return tick;
    }
  }
  return null;
}
