// The published record of an entity, and the flat list that changes records.

import { Malformed } from "./msgpack.js";

/**
 * A record is replaced and never edited, so identity tells whether it changed.
 * @typedef {object} Entity
 * @property {number} id
 * @property {number} kind
 * @property {number} tick at which the box's corner is at x, y
 * @property {number} x
 * @property {number} y
 * @property {number} stepX
 * @property {number} stepY
 * @property {number} health
 * @property {number} look
 * @property {number} angle
 * @property {number[]} values
 */

const COARSE = 20_000;
const ZERO = { kind: 0, tick: 0, x: 0, y: 0, stepX: 0, stepY: 0, health: 0, look: 0, angle: 0, values: [0, 0, 0, 0] };

/** @param {Entity} e @param {number} tick may have a fraction */
export const positionAt = (e, tick) => ({ x: e.x + e.stepX * (tick - e.tick), y: e.y + e.stepY * (tick - e.tick) });

/**
 * Returns false if a change named an entity that is not there.
 * @param {Map<number, Entity>} entities
 * @param {number[]} changes
 * @param {number} tick
 */
export function applyChanges(entities, changes, tick) {
  let at = 0;
  const next = () => {
    if (at === changes.length) throw new Malformed("a change is cut short");
    return changes[at++];
  };

  let known = true;
  for (let id = 0; at < changes.length; ) {
    id = (id + next()) >>> 0;
    const head = next();
    if (head === 0) {
      entities.delete(id);
      continue;
    }
    const mask = head & 4 ? next() : 0;
    const old = mask & 1 ? { ...ZERO, id, kind: next() } : entities.get(id);
    const base = old ?? { ...ZERO, id };
    const since = tick - Math.floor(head / 8);
    const e = { ...base, ...positionAt(base, since), tick: since };
    if (mask & 2) e.health = next();
    if (mask & 4) e.look = next();
    if (mask & 8) e.angle = next();
    e.values = e.values.map((value, i) => (mask & (32 << i) ? next() : value));
    const unit = mask & 16 ? 1 : COARSE;
    if (head & 1) [e.x, e.stepX] = [next() * unit, next() * unit];
    if (head & 2) [e.y, e.stepY] = [next() * unit, next() * unit];
    if (old) entities.set(id, e);
    else known = false;
  }
  return known;
}

/** @param {Iterable<Entity>} entities @param {number} tick */
export function checksum(entities, tick) {
  let sum = 0;
  for (const e of entities) {
    const { x, y } = positionAt(e, tick);
    let h = 0;
    for (const word of [e.id, e.kind, x, y, e.stepX, e.stepY, e.health, e.look, e.angle, ...e.values]) {
      h = Math.imul(h ^ word, 0x9e3779b1);
      h ^= h >>> 15;
    }
    sum = (sum + h) >>> 0;
  }
  return sum;
}
