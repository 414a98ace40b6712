// The server's word on a hit comes a round trip after the player has seen it.
// Until then the page hides a missile that it expects to be spent.

import { PIXEL, Role } from "../net/protocol.js";
import { Extra, positionAt } from "../net/records.js";
import { placeAt } from "./attachment.js";

/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */

/**
 * A hitbox on its way: a box with round corners, whose centre is offset from `at`.
 * @typedef {{offset: Point, half: Point, radius: number, at: (tick: number) => Point}} Body
 */

/** Bits of a barrier: whose missiles it stops. */
const Stops = Object.freeze({ friendly: 1, hostile: 2 });
/** More pixels than a ship moves in a tick. */
const SHIP_STEP = 20;

/** What the player's shots can meet in one frame, and what the enemies' can meet of the player's. */
export class Targets {
  /** Enemies and walls. @type {Body[]} */
  #theirs = [];
  /** The ship and its pods. @type {{figure: Figure, body: Body}[]} */
  #ours = [];
  #present;

  /** @param {Map<number, Figure>} figures @param {Body["at"] | null} shipAt @param {number} present */
  constructor(figures, shipAt, present) {
    this.#present = present;
    for (const figure of figures.values()) {
      const { entity, kind } = figure;
      const stops = entity.extras[Extra.barrier];
      const theirs = (kind.role === Role.enemy || stops & Stops.friendly) && flown(figure);
      if (theirs) this.#theirs.push(theirs);

      const ship = stops & Stops.hostile ? figures.get(entity.extras[Extra.carrier]) : figure;
      if (!shipAt || !ship?.own || ship.kind.role !== Role.ship) continue;
      const body = bodyOf(figure, ship === figure ? shipAt : carried(figure, ship, shipAt));
      if (body) this.#ours.push({ figure, body });
    }
  }

  /**
   * Returns the first tick from `since` to the present at which a figure is
   * spent, or null if it is not, or is no missile that the page can judge.
   * @param {Figure} figure @param {number} since
   */
  firstContact(figure, since) {
    const { role } = figure.kind;
    /** @type {Body[] | undefined} */
    let targets;
    if (role === Role.playerMissile && figure.own) {
      targets = this.#theirs;
    } else if (role === Role.enemyMissile && !figure.kind.ribbon && !figure.entity.extras[Extra.barrier]) {
      for (const ours of this.#ours) {
        if (within(figure, ours.figure, this.#present - since + 1)) (targets ??= []).push(ours.body);
      }
    }
    const missile = targets?.length && flown(figure);
    return targets && missile ? firstContact(missile, targets, since, this.#present) : null;
  }
}

/** @param {Figure} figure */
const flown = (figure) => bodyOf(figure, (tick) => positionAt(figure.entity, tick));

/** @param {Figure} pod @param {Figure} ship @param {Body["at"]} shipAt @returns {Body["at"]} */
const carried = (pod, ship, shipAt) => (tick) => {
  const [at, place] = [shipAt(tick), placeAt(pod.entity, tick)];
  return { x: at.x + place.x + ((ship.width - pod.width) * PIXEL) / 2, y: at.y + place.y + ((ship.height - pod.height) * PIXEL) / 2 };
};

/**
 * Whether a missile is near enough to a ship or a pod to have met it within some ticks.
 * @param {Figure} missile @param {Figure} ship @param {number} ticks
 */
function within(missile, ship, ticks) {
  const reach = (ticks + 1) * (SHIP_STEP + (2 * (Math.abs(missile.stepX) + Math.abs(missile.stepY))) / PIXEL);
  return (
    Math.abs(missile.x - ship.x) < reach + missile.width + ship.width && Math.abs(missile.y - ship.y) < reach + missile.height + ship.height
  );
}

/**
 * Returns null for a capsule, and for what pierces: those are left to the server.
 * @param {Figure} figure @param {Body["at"]} at the corner of its box
 * @returns {Body | null}
 */
function bodyOf({ width, height, hitbox }, at) {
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
function firstContact(missile, targets, from, to) {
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
