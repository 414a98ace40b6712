// The server's word on a hit comes a round trip after the player has seen it.
// Until then the page hides a missile that it expects to be spent.

import { Motion } from "../net/motion.js";
import { PIXEL, Role } from "../net/protocol.js";
import { BLANK, Extra, locate } from "../net/records.js";
import { placeAt } from "./attachment.js";

/** @import { Entity } from "../net/records.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */
/** @import { Track } from "./track.js" */

/** @typedef {(tick: number) => Point} Way where the corner of a box is */

/** Bits of a barrier: whose missiles it stops. */
const Stops = Object.freeze({ friendly: 1, hostile: 2 });
/** For something that has slowed down, and so came further than its step says. */
const SLACK = 16 * PIXEL;

/** A hitbox on its way: a box with round corners. Lengths are in length units. */
class Body {
  /** From the figure's corner to the centre. */
  offsetX = 0;
  offsetY = 0;
  halfX = 0;
  halfY = 0;
  radius = 0;
  /** The figure's corner at the tick last asked for. */
  at = new Motion();
  /** An area that holds it in all the ticks that are judged. */
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  /** @type {Entity} */
  #entity = BLANK;
  /** Null if it keeps to its published line. @type {Way | null} */
  #way = null;

  /** @param {Figure} figure @param {Way | null} way @param {number} from @param {number} to */
  take(figure, way, from, to) {
    const { width, height, hitbox } = figure;
    const round = hitbox?.shape === "circle";
    this.#entity = figure.entity;
    this.#way = way;
    this.offsetX = Math.round(width * PIXEL) / 2;
    this.offsetY = Math.round(height * PIXEL) / 2;
    const halfX = hitbox ? Math.round(hitbox.width * PIXEL) / 2 : this.offsetX;
    const halfY = hitbox ? Math.round(hitbox.height * PIXEL) / 2 : this.offsetY;
    this.halfX = round ? 0 : halfX;
    this.halfY = round ? 0 : halfY;
    this.radius = round ? halfX : 0;

    this.minX = this.minY = Infinity;
    this.maxX = this.maxY = -Infinity;
    const reach = way ? 0 : reachOf(figure, to - from);
    for (let tick = way ? from : to; tick <= to; tick++) {
      this.moveTo(tick);
      this.minX = Math.min(this.minX, this.at.x + this.offsetX - halfX - reach);
      this.maxX = Math.max(this.maxX, this.at.x + this.offsetX + halfX + reach);
      this.minY = Math.min(this.minY, this.at.y + this.offsetY - halfY - reach);
      this.maxY = Math.max(this.maxY, this.at.y + this.offsetY + halfY + reach);
    }
  }

  /** @param {number} tick */
  moveTo(tick) {
    if (!this.#way) return locate(this.#entity, tick, this.at);
    const { x, y } = this.#way(tick);
    this.at.x = x;
    this.at.y = y;
  }

  /** Whether a missile is near enough to have met it within some ticks. @param {Figure} missile @param {number} ticks */
  isNear(missile, ticks) {
    const { x, y, width, height, hitbox } = missile;
    const reach = reachOf(missile, ticks) + (hitbox ? (Math.max(hitbox.width, hitbox.height) * PIXEL) / 2 : 0);
    return x * PIXEL - reach < this.maxX && (x + width) * PIXEL + reach > this.minX && y * PIXEL - reach < this.maxY && (y + height) * PIXEL + reach > this.minY;
  }

  /** As on the server, shapes that only touch miss. @param {Body} other */
  overlaps(other) {
    const x = Math.abs(this.at.x + this.offsetX - other.at.x - other.offsetX) - this.halfX - other.halfX;
    const y = Math.abs(this.at.y + this.offsetY - other.at.y - other.offsetY) - this.halfY - other.halfY;
    return (x < 0 && y < 0) || Math.max(x, 0) ** 2 + Math.max(y, 0) ** 2 < (this.radius + other.radius) ** 2;
  }
}

/** Bodies that are used again in every frame. Only the first `count` are this frame's. */
class Bodies {
  /** @type {Body[]} */
  all = [];
  count = 0;

  next() {
    return (this.all[this.count++] ??= new Body());
  }
}

/** What the player's shots can meet in a frame, and what the enemies' can meet of the player's. */
export class Targets {
  /** Enemies and walls. */
  #theirs = new Bodies();
  /** The ship and its pods. */
  #ours = new Bodies();
  #missile = new Body();
  /** The last whole tick of the frame. */
  #until = 0;

  /**
   * Starts a frame.
   * @param {Track[]} tracks of which only the first `count` are this frame's @param {number} count
   * @param {Map<number, Figure>} figures the same by id @param {Way | null} shipAt
   * @param {number} since the first tick that the server has not told of @param {number} present
   */
  gather(tracks, count, figures, shipAt, since, present) {
    const until = (this.#until = Math.floor(present));
    this.#theirs.count = this.#ours.count = 0;
    for (let i = 0; i < count; i++) {
      const figure = tracks[i];
      const { role } = figure.kind;
      const stops = figure.course ? 0 : figure.entity.extras[Extra.barrier]; // a course has no room for a barrier
      if ((!stops && role !== Role.enemy && role !== Role.ship) || !judged(figure)) continue;
      if (role === Role.enemy || stops & Stops.friendly) this.#theirs.next().take(figure, null, since, until);

      const ship = stops & Stops.hostile ? figures.get(figure.entity.extras[Extra.carrier]) : figure;
      if (!shipAt || !ship?.own || ship.kind.role !== Role.ship) continue;
      this.#ours.next().take(figure, ship === figure ? shipAt : carried(figure, ship, shipAt), since, until);
    }
  }

  /**
   * Returns the first tick from `since` to the present at which a figure is
   * spent, or null if it is not, or is no missile that the page can judge.
   * @param {Figure} figure @param {number} since
   */
  firstContact(figure, since) {
    const { role, ribbon } = figure.kind;
    const targets = role === Role.playerMissile && figure.own ? this.#theirs : role === Role.enemyMissile && !ribbon ? this.#ours : null;
    if (!targets) return null;
    const missile = this.#missile;
    let first = null;
    for (let i = 0; i < targets.count; i++) {
      const target = targets.all[i];
      if (!target.isNear(figure, this.#until - since)) continue;
      if (!judged(figure) || (role === Role.enemyMissile && figure.entity.extras[Extra.barrier])) return null;
      missile.take(figure, null, since, this.#until);
      for (let tick = since; tick <= this.#until && (first === null || tick < first); tick++) {
        missile.moveTo(tick);
        target.moveTo(tick);
        if (missile.overlaps(target)) first = tick;
      }
    }
    return first;
  }
}

/** A capsule, and what pierces, are left to the server. @param {Figure} figure */
const judged = ({ hitbox }) => !hitbox || (!hitbox.pierces && hitbox.shape !== "capsule");

/** More than a figure can have moved in some ticks, and in the part of one that follows. @param {Figure} figure @param {number} ticks */
const reachOf = ({ stepX, stepY }, ticks) => SLACK + (ticks + 1) * 2 * (Math.abs(stepX) + Math.abs(stepY));

/** @param {Figure} pod @param {Figure} ship @param {Way} shipAt @returns {Way} */
const carried = (pod, ship, shipAt) => (tick) => {
  const [at, place] = [shipAt(tick), placeAt(pod.entity, tick)];
  return { x: at.x + place.x + ((ship.width - pod.width) * PIXEL) / 2, y: at.y + place.y + ((ship.height - pod.height) * PIXEL) / 2 };
};
