// The server's word on a hit comes a round trip after the player has seen it.
// Until then the page hides a missile that it expects to be spent.

/** @import { Point } from "./prediction.js" */

/** @typedef {{width: number, height: number, at: (tick: number) => Point}} Body */

/**
 * Returns the first tick in [from, to] at which a missile overlaps a target, or
 * null. As on the server, boxes that only touch miss.
 * @param {Body} missile @param {Body[]} targets @param {number} from @param {number} to
 */
export function firstContact(missile, targets, from, to) {
  for (let tick = from; tick <= to; tick++) {
    const m = missile.at(tick);
    for (const target of targets) {
      const t = target.at(tick);
      if (m.x < t.x + target.width && t.x < m.x + missile.width && m.y < t.y + target.height && t.y < m.y + missile.height) {
        return tick;
      }
    }
  }
  return null;
}
