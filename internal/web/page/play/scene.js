// Decides where everything is in one frame.
//
// The own ship, its shots, and all that can hit it or be hit by it are placed
// at the predicted present, so what the player sees meet is what the server
// will find meeting. Team-mates cannot be foreseen and never collide with the
// ship, so they and their shots are placed at the time last seen.

import { PIXEL, Role, Ship } from "../net/protocol.js";
import { positionAt } from "../net/records.js";
import { firstContact } from "./contact.js";
import { HORIZON } from "./pilot.js";
import { along } from "./prediction.js";

/** @import { Catalogue, Kind } from "../net/messages.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Client } from "./client.js" */
/** @import { Body } from "./contact.js" */
/** @import { Point } from "./prediction.js" */

/**
 * Something to draw. Lengths are in pixels of the field.
 * @typedef {object} Figure
 * @property {Entity} entity
 * @property {Kind} kind
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {boolean} own the player's ship, or one of its shots
 * @property {number} flash 1 when hurt, fading to 0
 */

/** @typedef {{figures: Figure[], fired: Point[], contacts: Point[]}} Frame */

/** A correction shrinks to 1/e in this time. */
const EASE_MS = 90;
/** A correction longer than this is a teleport, and is not eased. */
const TELEPORT = 320 * PIXEL;
const FLASH_MS = 160;
/** Without news, team-mates stop after this many ticks. */
const COAST = 30;

export class Scene {
  /** The last frame's figures by entity id, with the part of their corrections still to ease. @type {Map<number, Figure & {shift: Point}>} */
  tracks = new Map();
  #client;
  #mirror;
  #now = 0;
  /** The present of the last frame, and the tick of the last shot announced. */
  #present = 0;
  #shot = -Infinity;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.#mirror = client.mirror;
  }

  /** @param {number} now @returns {Frame} */
  frame(now) {
    const { catalogue, mirror, clock, pilot, player } = this.#client;
    /** @type {Frame} */
    const frame = { figures: [], fired: [], contacts: [] };
    if (!catalogue) return frame;
    if (mirror !== this.#mirror) {
      this.#mirror = mirror;
      this.tracks.clear();
      this.#shot = -Infinity;
    }
    const time = clock.read(now);
    const seen = Math.min(time.seen, mirror.tick + COAST);
    const present = player > 0 ? Math.min(time.present, mirror.tick + HORIZON) : seen;

    const prediction = pilot.predict(present);
    const from = pilot.start?.tick ?? 0;
    const shipAt = prediction && ((/** @type {number} */ tick) => along(prediction.path, tick - from));
    this.#track(catalogue, now, seen, present, shipAt);

    /** @type {Body[]} */
    const enemies = [];
    for (const figure of this.tracks.values()) {
      if (figure.kind.role === Role.enemy) enemies.push(body(figure));
    }
    const ship = shipAt && pilot.start ? [{ ...pilot.start.ship, at: shipAt }] : [];

    /** Shows a missile unless it has met a target. @param {Figure} figure @param {Body[]} targets @param {number} since */
    const fly = (figure, targets, since) => {
      const tick = targets.length > 0 ? firstContact(body(figure), targets, since, present) : null;
      if (tick === null) frame.figures.push(figure);
      else if (tick > this.#present) frame.contacts.push({ x: figure.x + figure.width / 2, y: figure.y + figure.height / 2 });
    };
    for (const figure of this.tracks.values()) {
      const { role } = figure.kind;
      if (role === Role.enemyMissile) fly(figure, ship, mirror.tick + 1);
      else if (role === Role.playerMissile && figure.own) fly(figure, enemies, mirror.tick + 1);
      else frame.figures.push(figure);
    }
    // Shots up to the snapshot's tick are in the mirror, and later ones are predicted, so none needs matching.
    for (const shot of prediction?.shots ?? []) {
      const figure = this.#shotFigure(catalogue, shot, present);
      if (!figure) break;
      fly(figure, enemies, shot.tick);
      // A correction may move a shot by a tick or two; it is still the same shot.
      if (shot.tick > this.#shot + 3) frame.fired.push({ x: shot.x / PIXEL, y: shot.y / PIXEL + figure.height / 2 });
      this.#shot = Math.max(this.#shot, shot.tick);
    }
    this.#present = present;
    return frame;
  }

  /**
   * Places every entity, and turns each rewritten trajectory into a shift that fades.
   * @param {Catalogue} catalogue @param {number} now @param {number} seen @param {number} present
   * @param {((tick: number) => Point) | null} shipAt
   */
  #track(catalogue, now, seen, present, shipAt) {
    const { mirror, pilot, player } = this.#client;
    const elapsed = Math.max(0, now - this.#now);
    const fade = Math.exp(-elapsed / EASE_MS);
    const ownShift = pilot.takeShift();
    const last = this.tracks;
    this.#now = now;
    this.tracks = new Map();

    for (const entity of mirror.entities.values()) {
      const kind = catalogue.kinds[entity.kind];
      if (!kind) continue;
      const isShip = kind.role === Role.ship;
      if (isShip && entity.health <= 0) continue;
      const owner = isShip ? entity.values[Ship.player] : kind.role === Role.playerMissile ? entity.look : null;
      const own = player > 0 && owner === player;
      const tick = owner === null || own ? present : seen;
      const predicted = own && isShip && shipAt;
      const at = predicted ? shipAt(tick) : positionAt(entity, tick);

      const track = last.get(entity.id);
      let shift = { x: 0, y: 0 };
      if (track) {
        const was = positionAt(track.entity, tick);
        const jump = predicted ? ownShift : { x: was.x - at.x, y: was.y - at.y };
        shift = { x: (track.shift.x + jump.x) * fade, y: (track.shift.y + jump.y) * fade };
        if (Math.hypot(shift.x, shift.y) > TELEPORT) shift = { x: 0, y: 0 };
      }
      let x = at.x + shift.x;
      let y = at.y + shift.y;
      if (isShip) {
        x = Math.max(0, Math.min(catalogue.width - kind.width, x));
        y = Math.max(0, Math.min(catalogue.height - kind.height, y));
      }
      const flash = !track ? 0 : entity.health < track.entity.health ? 1 : Math.max(0, track.flash - elapsed / FLASH_MS);
      this.tracks.set(entity.id, { ...place(entity, kind, { x, y }), own, flash, shift });
    }
  }

  /** @param {Catalogue} catalogue @param {Point & {tick: number}} shot @param {number} present @returns {Figure | null} */
  #shotFigure(catalogue, shot, present) {
    const { pilot, player } = this.#client;
    const kind = catalogue.kinds.findIndex(({ role }) => role === Role.playerMissile);
    if (kind < 0 || !pilot.start) return null;
    const stepX = catalogue.missileSpeed * pilot.start.speed;
    const entity = { ...shot, id: 0, kind, stepX, stepY: 0, health: 0, look: player, angle: 0, values: [] };
    return { ...place(entity, catalogue.kinds[kind], positionAt(entity, present)), own: true, flash: 0 };
  }
}

/** @param {Entity} entity @param {Kind} kind @param {Point} at */
function place(entity, kind, at) {
  return { entity, kind, x: at.x / PIXEL, y: at.y / PIXEL, width: kind.width / PIXEL, height: kind.height / PIXEL };
}

/** @param {Figure} figure @returns {Body} */
function body({ entity, kind }) {
  return { width: kind.width, height: kind.height, at: (tick) => positionAt(entity, tick) };
}
