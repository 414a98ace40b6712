// A beam is published as its whole future, so it is drawn as it will be when the predicted ship meets it.

import { TURN } from "../net/course.js";
import { PIXEL, SECOND } from "../net/protocol.js";
import { Extra } from "../net/records.js";
import { reach } from "./reach.js";

/** @import { Entity } from "../net/records.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Walls } from "./reach.js" */

const [WARNING, LIT] = [0, 1];
/** Indexes a beam's values: the pixels that a wall had taken off its length. */
const CUT = 0;

/** @param {Entity} entity */
export const isBeam = ({ extras }) => extras[Extra.pace] > 0;

/** How long a beam has hurt, in game time: below 0 in its warning. @param {Entity} entity @param {number} tick may have a fraction */
export function beamAge({ extras }, tick) {
  const [pace, whole] = [extras[Extra.pace], Math.floor(tick)];
  return ((extras[Extra.age] + Math.imul(whole, pace)) | 0) + (tick - whole) * pace;
}

/**
 * Gives a beam's figure its look, angle, length and place at a tick.
 * @param {Figure} figure @param {Map<number, Figure>} figures by id, with its gun in place @param {Walls} walls @param {number} tick
 */
export function layBeam(figure, figures, walls, tick) {
  const { entity, entity: { extras } } = figure;
  const swept = Math.min(Math.max(beamAge(entity, tick), 0), extras[Extra.turnFor] || Infinity);
  const heading = ((extras[Extra.phase] + (extras[Extra.turn] * swept) / SECOND) / TURN) * 2 * Math.PI;
  figure.look = beamAge(entity, Math.ceil(tick)) < 0 ? WARNING : LIT; // between two ticks, the danger of either

  const gun = extras[Extra.carrier] ? figures.get(extras[Extra.carrier]) : { x: 0, y: 0, width: 0, height: 0 };
  if (!gun) return; // it has not come yet, so the beam stays on its own line
  figure.angle = heading + Math.PI; // its picture points left
  const from = { x: gun.x + gun.width / 2 + extras[Extra.offsetX] / PIXEL, y: gun.y + gun.height / 2 + extras[Extra.offsetY] / PIXEL };
  const way = { x: Math.cos(heading), y: Math.sin(heading) };
  figure.width = Math.max(1, reach(walls, from, way, figure.width + entity.values[CUT], extras[Extra.carrier]));
  if (figure.hitbox) figure.hitbox = { ...figure.hitbox, width: figure.width };
  figure.x = from.x + ((way.x - 1) * figure.width) / 2;
  figure.y = from.y + (way.y * figure.width - figure.height) / 2;
}
