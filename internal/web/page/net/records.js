// The published record of an entity, and the flat list that changes records.

import { Trajectory, readRows } from "./trajectory.js";
import { look, looksBefore, readTargets } from "./homing.js";
import { Motion } from "./motion.js";
import { applyMoves } from "./moves.js";
import { Malformed } from "./msgpack.js";

/** @import { Row } from "./trajectory.js" */
/** @import { Targets } from "./homing.js" */
/** @import { Mirror } from "./mirror.js" */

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
 * @property {readonly number[]} extras indexed by Extra
 * @property {Trajectory | null} trajectory if it flies a course, of which the step is only the first
 * @property {boolean} loose whether its course and angle are from a move, and so only near the truth
 * @property {number} bendX what each tick adds to a loose one's step
 * @property {number} bendY
 */

/** Indexes into an entity's extras. */
export const Extra = Object.freeze({
  width: 0, height: 1, hitbox: 2, angle: 3, carrier: 4, protected: 5, offsetX: 6, offsetY: 7, radius: 8, phase: 9, turn: 10, barrier: 11,
  pace: 12, age: 13, turnFor: 14,
});

const Section = Object.freeze({ removals: -1, trajectories: -2, changes: -3, moves: -4, targets: -5, looks: -6 });
const COARSE = 20_000;
const MAX_RUN = 32;
/** For how many ticks a move bends. */
const BEND_TICKS = 24;
const scratch = new Motion();

/** @type {Readonly<Entity>} */
export const BLANK = Object.freeze({
  id: 0, kind: 0, tick: 0, x: 0, y: 0, stepX: 0, stepY: 0, health: 0, look: 0, angle: 0, values: [0, 0, 0, 0],
  extras: new Array(15).fill(0), trajectory: null, loose: false, bendX: 0, bendY: 0,
});

/** @param {Entity} e @param {number} tick may have a fraction */
export function positionAt(e, tick) {
  locate(e, tick, scratch);
  return { x: scratch.x, y: scratch.y };
}

/** @param {Entity} e @param {number} tick may have a fraction @param {Motion} motion to fill in */
export function locate(e, tick, motion) {
  if (e.trajectory) return e.trajectory.locate(tick, motion);
  const ticks = tick - e.tick;
  const bent = Math.min(Math.max(ticks, 0), BEND_TICKS);
  const bends = (bent * (2 * ticks - bent + 1)) / 2;
  motion.x = e.x + e.stepX * ticks + e.bendX * bends;
  motion.y = e.y + e.stepY * ticks + e.bendY * bends;
  motion.stepX = e.stepX + e.bendX * bent;
  motion.stepY = e.stepY + e.bendY * bent;
}

/**
 * Returns false if a change did not fit the entities that are there.
 * @param {Mirror} mirror at the tick of the changes
 * @param {number[]} changes
 */
export function applyChanges(mirror, changes) {
  const { entities, tick } = mirror;
  /** @type {Targets} */
  let targets = new Map();
  let at = 0;
  const next = () => {
    if (at === changes.length) throw new Malformed("a change is cut short");
    return changes[at++];
  };

  let fits = true;
  for (let id = 0; at < changes.length; ) {
    const [first, head] = [next(), next()];
    if (head < 0) {
      if (first < 0 || first > changes.length - at) throw new Malformed("a section is cut short");
      const numbers = changes.slice(at, at + first);
      if (head === Section.targets) targets = readTargets(numbers, tick);
      else fits = applySection(mirror, head, numbers, targets) && fits;
      at += first;
      continue;
    }
    id = (id + first) >>> 0;
    if (head === 0) {
      entities.delete(id);
      continue;
    }
    const mask = head & 4 ? next() : 0;
    const old = mask & 1 ? { ...BLANK, id, kind: next() } : entities.get(id);
    const base = old && !old.trajectory ? old : BLANK;
    const since = tick - Math.floor(head / 8);
    const e = head & 3 ? { ...base, ...positionAt(base, since), tick: since, loose: false, bendX: 0, bendY: 0 } : { ...base };
    if (mask & 2) e.health = next();
    if (mask & 4) e.look = next();
    if (mask & 8) e.angle = next();
    e.values = e.values.map((value, i) => (mask & (32 << i) ? next() : value));
    if (mask >= 512) e.extras = e.extras.map((value, i) => (mask & (512 << i) ? next() : value));
    const unit = mask & 16 ? 1 : COARSE;
    if (head & 1) [e.x, e.stepX] = [next() * unit, next() * unit];
    if (head & 2) [e.y, e.stepY] = [next() * unit, next() * unit];
    if (base === BLANK) fits = false;
    else entities.set(id, e);
  }
  return fits;
}

/** Yields the ids of a section. @param {number[]} numbers */
function* readIds(numbers) {
  let id = 0;
  for (const n of numbers) {
    if (n < -MAX_RUN) throw new Malformed("a run of ids is too long");
    for (let count = Math.max(1, -n); count > 0; count--) yield (id = (id + (n < 0 ? 1 : n)) >>> 0);
  }
}

/** @param {Mirror} mirror @param {number} head @param {number[]} numbers @param {Targets} targets */
function applySection({ entities, tick, kinds, moves }, head, numbers, targets) {
  /** A trajectory after its looks before a tick, up to a serial. @param {Trajectory} trajectory @param {number} before @param {number} serial */
  const afterLooks = (trajectory, before, serial) => {
    while (trajectory.row.serial < serial) {
      const row = look(trajectory, before, kinds[trajectory.row.kind], targets);
      if (!row) break;
      trajectory = new Trajectory(row);
    }
    return trajectory;
  };

  if (head === Section.removals) {
    for (const id of readIds(numbers)) entities.delete(id);
  } else if (head === Section.moves) {
    moves.note(applyMoves(entities, numbers, tick));
  } else if (head === Section.trajectories) {
    for (const row of readRows(numbers, tick)) {
      if (!entities.get(row.id)?.trajectory?.is(row)) entities.set(row.id, flying(row));
    }
  } else if (head === Section.changes) {
    for (const change of readRows(numbers, tick)) {
      const held = entities.get(change.id)?.trajectory;
      if (!held) return false;
      if (change.serial <= held.row.serial) continue;
      const trajectory = afterLooks(held, change.tick + 1, change.serial - 1);
      if (change.serial > trajectory.row.serial + 1 || change.tick < trajectory.row.tick) return false;
      entities.set(change.id, flying(trajectory.changed(change)));
    }
  } else if (head === Section.looks) {
    for (const id of readIds(numbers)) {
      const held = entities.get(id)?.trajectory;
      const trajectory = held && afterLooks(held, tick, Infinity);
      if (!trajectory || looksBefore(trajectory, tick)) return false;
      if (trajectory !== held) entities.set(id, flying(trajectory.row));
    }
  }
  return true;
}

let lastExtras = BLANK.extras;

/** @param {Row} row @returns {Entity} */
export function flying(row) {
  const trajectory = new Trajectory(row);
  const { id, kind, tick, x, y, health, look } = row;
  // The bullets of a volley share these.
  const last = lastExtras;
  const same = last[Extra.width] === row.width && last[Extra.height] === row.height && last[Extra.hitbox] === row.hitbox && last[Extra.angle] === row.angle;
  const extras = same ? last : Object.assign([...BLANK.extras], { [Extra.width]: row.width, [Extra.height]: row.height, [Extra.hitbox]: row.hitbox, [Extra.angle]: row.angle });
  const values = row.value0 || row.value1 || row.value2 || row.value3 ? [row.value0, row.value1, row.value2, row.value3] : BLANK.values;
  lastExtras = extras;
  return { id, kind, tick, x, y, stepX: trajectory.first.x, stepY: trajectory.first.y, health, look, angle: 0, values, extras, trajectory, loose: false, bendX: 0, bendY: 0 };
}

/** @param {number} h @param {number} word */
function mix(h, word) {
  h = Math.imul(h ^ word, 0x9e3779b1);
  return h ^ (h >>> 15);
}

/** Mixes in the words that are not 0, each plus its index. @param {number} h @param {ArrayLike<number>} words */
function mixSparse(h, words) {
  for (let i = 0; i < words.length; i++) if (words[i] !== 0) h = mix(h, words[i] + i);
  return h;
}

/** @param {Entity} e @param {number} tick */
function hash(e, tick) {
  if (e.trajectory) return mixSparse(0, e.trajectory.words(tick));
  if (e.loose) e = { ...e, x: 0, y: 0, stepX: 0, stepY: 0, bendX: 0, bendY: 0, angle: 0 };
  const { x, y } = positionAt(e, tick);
  return mixSparse([e.id, e.kind, x, y, e.stepX, e.stepY, e.health, e.look, e.angle, ...e.values].reduce(mix, 0), e.extras);
}

/** @param {Iterable<Entity>} entities @param {number} tick */
export function checksum(entities, tick) {
  let sum = 0;
  for (const e of entities) sum = (sum + hash(e, tick)) >>> 0;
  return sum;
}
