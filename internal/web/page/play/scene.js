// Decides where everything is in one frame.
//
// The own ship, its shots, and all that can hit it or be hit by it are placed
// at the predicted present, so what the player sees meet is what the server
// will find meeting. That goes for a hazard's look, angle and end as for its
// place: see beam.js, homing.js, chase.js and curve.js. Team-mates cannot be foreseen and
// never collide with the ship, so they and their shots are placed at the time last seen.

import { PIXEL, Role, Ship } from "../net/protocol.js";
import { Extra, positionAt } from "../net/records.js";
import { attach } from "./attachment.js";
import { beamAge, isBeam, layBeam } from "./beam.js";
import { Chase } from "./chase.js";
import { Targets } from "./contact.js";
import { Curve } from "./curve.js";
import { figureOf } from "./figure.js";
import { entityOf } from "./gun.js";
import { withHoming } from "./homing.js";
import { attract } from "./magnet.js";
import { showPrediction } from "./ownship.js";
import { HORIZON } from "./pilot.js";
import { along } from "./prediction.js";
import { wallsOf } from "./reach.js";
import { Ribbon } from "./ribbon.js";
import { firstTileContact, place, shownMaps } from "./terrain.js";

/** @import { Catalogue, Kind } from "../net/catalogue.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Client } from "./client.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */


/**
 * A figure with what the next frame needs of it: the part of its corrections
 * still to ease, how its way was bending, and how a long thing was turning.
 * @typedef {Figure & {shift?: Point, curve?: Curve | Chase, way?: Ribbon, sweep?: {angle: number, tick: number, rate: number}}} Track
 */

/** @typedef {{figures: Figure[], fired: (Point & {kind: number})[], contacts: Point[]}} Frame */

/** A correction shrinks to 1/e in this time. */
const EASE_MS = 90;
/** A correction longer than this is a teleport, and is not eased. */
const TELEPORT = 320 * PIXEL;
/** A hazard this near to the ship is drawn where it is, and its corrections are eased in full from FAR on. In pixels. */
const NEAR = 60;
const FAR = 240;
const FLASH_MS = 160;
/** Without news, team-mates stop after this many ticks. */
const COAST = 30;
/** A ship that cannot be hurt shimmers once in this time, which is under three times a second. */
const SHIMMER_MS = 400;
/** A box longer than this many pixels has a fine angle. One that turns by more radians in a tick has jumped. */
const LONG = 160;
const MAX_SWEEP = 0.1;
const STILL = Object.freeze({ x: 0, y: 0 });

export class Scene {
  /** The last frame's figures by entity id. @type {Map<number, Track>} */
  tracks = new Map();
  #client;
  #mirror;
  #now = 0;
  /** The present of the last frame, and the tick of the last shot announced. */
  #present = 0;
  #shot = -Infinity;
  /** The newest snapshot's tick in the last frame. */
  #known = 0;
  /** What carried a beam in the last frame. It is never eased, since that would move the beam. @type {Set<number>} */
  #guns = new Set();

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
    this.#track(catalogue, now, seen, present, shipAt, prediction);

    const terrain = shownMaps(this.#client).map((shown) => {
      const placed = place(shown, present);
      Object.assign(this.tracks.get(shown.id) ?? {}, { x: placed.at.x / PIXEL, y: placed.at.y / PIXEL });
      return placed;
    });
    const targets = new Targets(this.tracks, shipAt, present);
    /** Shows a figure unless it is a missile that has met a target. @param {Figure} figure @param {number} since */
    const fly = (figure, since) => {
      const tick = targets.firstContact(figure, since) ?? firstTileContact(terrain, figure, since, present);
      if (tick === null) frame.figures.push(figure);
      else if (tick > this.#present) frame.contacts.push({ x: figure.x + figure.width / 2, y: figure.y + figure.height / 2 });
    };
    for (const figure of this.tracks.values()) fly(figure, mirror.tick + 1);
    // Shots up to the snapshot's tick are in the mirror, and later ones are predicted, so none needs matching.
    for (const shot of prediction?.shots ?? []) {
      const entity = pilot.start && entityOf(shot, pilot.start, player);
      const kind = entity && catalogue.kinds[entity.kind];
      if (!entity || !kind) continue;
      const figure = figureOf(entity, kind, positionAt(entity, present), present, true);
      fly(figure, shot.tick);
      // A correction may move a shot by a tick or two; it is still the same shot. A volley is announced once.
      if (shot.tick <= this.#shot + 3) continue;
      frame.fired.push({ x: shot.x / PIXEL, y: shot.y / PIXEL + figure.height / 2, kind: entity.kind });
      this.#shot = shot.tick;
    }
    this.#present = present;
    return frame;
  }

  /**
   * Places every entity, and turns each rewritten trajectory into a shift that fades.
   * @param {Catalogue} catalogue @param {number} now @param {number} seen @param {number} present
   * @param {((tick: number) => Point) | null} shipAt @param {ReturnType<Client["pilot"]["predict"]>} prediction
   */
  #track(catalogue, now, seen, present, shipAt, prediction) {
    const { mirror, pilot, player } = this.#client;
    const elapsed = Math.max(0, now - this.#now);
    const fade = Math.exp(-elapsed / EASE_MS);
    const ownShift = pilot.takeShift();
    const last = this.tracks;
    const [attached, beams] = /** @type {Track[][]} */ ([[], []]);
    const ships = this.#shipCentres(catalogue, shipAt);
    const pilotAt = shipAt && ships[0]?.(present);
    this.#now = now;
    this.tracks = new Map();

    for (const published of mirror.entities.values()) {
      const kind = catalogue.kinds[published.kind];
      if (!kind || endsBetween(published, kind, mirror.tick, present)) continue;
      const entity = kind.role === Role.enemyMissile ? withHoming(published, kind, mirror.tick, present, ships) : published;
      const hazard = kind.role === Role.enemy || kind.role === Role.enemyMissile;
      const isShip = kind.role === Role.ship;
      if (isShip && entity.health <= 0) continue;
      const owner = isShip ? entity.values[Ship.player] : kind.role === Role.playerMissile ? entity.look : null;
      const own = player > 0 && owner === player;
      const tick = owner === null || own ? present : seen;
      const predicted = own && isShip && shipAt;
      const track = last.get(entity.id);
      const curve = hazard && !entity.trajectory ? (track?.curve ?? (kind.chases ? new Chase(entity, kind) : new Curve(entity))) : undefined;
      const was = track && !predicted && (curve || track.entity !== entity) ? forecast(track.entity, track.curve, this.#known, tick) : null;
      curve?.observe(entity, ships);
      const at = predicted ? shipAt(tick) : forecast(entity, curve, mirror.tick, tick);

      /** @type {Track} */
      const figure = figureOf(entity, kind, at, tick, own);
      figure.curve = curve;
      if (track && (predicted || track.shift || was)) {
        const jump = predicted ? ownShift : was ? { x: was.x - at.x, y: was.y - at.y } : STILL;
        const { x, y } = track.shift ?? STILL;
        const shift = { x: (x + jump.x) * fade, y: (y + jump.y) * fade };
        const length = Math.hypot(shift.x, shift.y);
        if (length >= 1 && length <= TELEPORT) {
          const share = this.#guns.has(entity.id) ? 0 : hazard && pilotAt ? easedShare(figure, pilotAt) : 1;
          figure.shift = shift;
          figure.x = (at.x + shift.x * share) / PIXEL;
          figure.y = (at.y + shift.y * share) / PIXEL;
        }
      }
      if (isShip) {
        figure.x = Math.max(0, Math.min(catalogue.width / PIXEL - figure.width, figure.x));
        figure.y = Math.max(0, Math.min(catalogue.height / PIXEL - figure.height, figure.y));
      }
      if (kind.ribbon) (figure.way = track?.way ?? new Ribbon()).lay(figure, published, tick);
      if (kind.magnetic && shipAt && attract(figure, player, ships[0], mirror.tick, tick)) continue;
      if (isBeam(entity)) beams.push(figure);
      else if (entity.extras[Extra.carrier]) attached.push(figure);
      if (!entity.trajectory && Math.max(figure.width, figure.height) > LONG) sweep(figure, track, mirror.tick, tick);
      if (track) figure.flash = entity.health < track.entity.health ? 1 : Math.max(0, track.flash - elapsed / FLASH_MS);
      const safe = predicted && prediction ? showPrediction(figure, this.#client, prediction) : entity.extras[Extra.protected];
      if (safe) figure.flash = 0.5 + 0.5 * Math.sin((2 * Math.PI * now) / SHIMMER_MS);
      this.tracks.set(entity.id, figure);
    }
    for (const figure of attached) attach(figure, this.tracks, present);
    if (beams.length > 0) {
      const walls = wallsOf(this.tracks, shownMaps(this.#client).map((shown) => place(shown, present)));
      for (const figure of beams) layBeam(figure, this.tracks, walls, present);
    }
    this.#known = mirror.tick;
    this.#guns = new Set(beams.map(({ entity }) => entity.extras[Extra.carrier]));
    for (const id of this.#guns) this.#guns.add(mirror.entities.get(id)?.extras[Extra.carrier] ?? 0); // a turret's boss, and so on
  }

  /**
   * The way of each living ship's centre, with the predicted one first.
   * @param {Catalogue} catalogue @param {((tick: number) => Point) | null} shipAt
   */
  #shipCentres(catalogue, shipAt) {
    /** @type {((tick: number) => Point)[]} */
    const centres = [];
    for (const [player, ship] of this.#client.ships()) {
      if (ship.health <= 0) continue;
      const { width, height } = catalogue.kinds[ship.kind];
      const predicted = player === this.#client.player && shipAt;
      centres[predicted ? "unshift" : "push"]((tick) => {
        const { x, y } = predicted ? predicted(tick) : positionAt(ship, tick);
        return { x: x + width / 2, y: y + height / 2 };
      });
    }
    return centres;
  }
}

/** Where an entity will be. @param {Entity} entity @param {Curve | Chase | undefined} curve @param {number} known @param {number} tick */
function forecast(entity, curve, known, tick) {
  const at = positionAt(entity, tick);
  if (!curve) return at;
  const { x, y } = curve.offset(known, tick);
  return { x: at.x + x, y: at.y + y };
}

/**
 * Whether a beam's or a bullet's time is up between two ticks. A bullet is at least as old as its course.
 * @param {Entity} entity @param {Kind} kind @param {number} from @param {number} to
 */
function endsBetween(entity, { lifetime }, from, to) {
  const { trajectory } = entity;
  if (trajectory) return lifetime > 0 && trajectory.ageAt(Math.floor(to)) >= lifetime && trajectory.ageAt(from) < lifetime;
  return isBeam(entity) && beamAge(entity, Math.floor(to)) >= lifetime;
}

/** How much of a hazard's corrections may be eased, from 0 to 1. @param {Figure} figure @param {Point} ship its centre, in length units */
function easedShare({ x, y, width, height }, ship) {
  const gap = Math.max(Math.abs(x + width / 2 - ship.x / PIXEL) - width / 2, Math.abs(y + height / 2 - ship.y / PIXEL) - height / 2);
  return Math.max(0, Math.min(1, (gap - NEAR) / (FAR - NEAR)));
}

/**
 * Carries the angle of something long on to a tick, since its ends move far as it turns.
 * @param {Track} figure @param {Track | undefined} last @param {number} known the newest snapshot's tick @param {number} tick
 */
function sweep(figure, last, known, tick) {
  const before = last?.sweep;
  let rate = before?.rate ?? 0;
  if (before && known > before.tick) {
    const turned = figure.angle - before.angle;
    rate = Math.atan2(Math.sin(turned), Math.cos(turned)) / (known - before.tick);
  }
  figure.sweep = { angle: figure.angle, tick: known, rate: Math.abs(rate) > MAX_SWEEP ? 0 : rate };
  figure.angle += figure.sweep.rate * (tick - known);
}
