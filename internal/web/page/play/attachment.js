// Pods and turrets are drawn on their carriers, wherever those are drawn.

import { normal, TURN } from "../net/course.js";
import { PIXEL } from "../net/protocol.js";
import { Extra } from "../net/records.js";

/** @import { Entity } from "../net/records.js" */
/** @import { Figure } from "./figure.js" */

/** The longest chain of carriers, as on the server. */
const MAX_CARRIERS = 64;

/**
 * How far an attachment's centre is from its carrier's, in length units.
 * @param {Entity} entity @param {number} tick may have a fraction
 */
export function placeAt({ extras }, tick) {
  const whole = Math.floor(tick);
  const turn = extras[Extra.turn];
  const turned = Number((BigInt(turn) * BigInt(whole >>> 0)) % BigInt(TURN));
  const part = (normal(turn + TURN / 2) - TURN / 2) * (tick - whole);
  const angle = ((extras[Extra.phase] + turned + part) / TURN) * 2 * Math.PI;
  const radius = extras[Extra.radius];
  return { x: extras[Extra.offsetX] + radius * Math.cos(angle), y: extras[Extra.offsetY] + radius * Math.sin(angle) };
}

/**
 * Moves a figure onto its carrier's, unless a carrier is not to be seen.
 * @param {Figure} figure @param {Map<number, Figure>} figures by id @param {number} tick of the orbits
 */
export function attach(figure, figures, tick) {
  let [x, y] = [0, 0];
  /** @type {Figure | undefined} */
  let carrier = figure;
  for (let depth = 0; carrier?.entity.extras[Extra.carrier]; depth++) {
    if (depth === MAX_CARRIERS) return;
    const place = placeAt(carrier.entity, tick);
    [x, y] = [x + place.x / PIXEL, y + place.y / PIXEL];
    carrier = figures.get(carrier.entity.extras[Extra.carrier]);
  }
  if (!carrier) return;
  figure.x = carrier.x + (carrier.width - figure.width) / 2 + x;
  figure.y = carrier.y + (carrier.height - figure.height) / 2 + y;
}
