// Decides where everything is in one frame.
//
// The own ship, its shots, and all that can hit it or be hit by it are placed
// at the predicted present, so what the player sees meet is what the server
// will find meeting. That goes for a hazard's look, angle and end as for its
// place: see beam.js, homing.js, chase.js and curve.js. Team-mates cannot be foreseen and
// never collide with the ship, so they and their shots are placed at the time last seen.

import { Motion } from "../net/motion.js";
import { PIXEL, Role, Ship } from "../net/protocol.js";
import { Extra, locate, positionAt } from "../net/records.js";
import { attach } from "./attachment.js";
import { beamAge, isBeam, layBeam } from "./beam.js";
import { Chase } from "./chase.js";
import { Targets } from "./contact.js";
import { Curve } from "./curve.js";
import { entityOf } from "./gun.js";
import { isHoming, withHoming } from "./homing.js";
import { attract } from "./magnet.js";
import { showPrediction } from "./ownship.js";
import { HORIZON } from "./pilot.js";
import { along } from "./prediction.js";
import { wallsOf } from "./reach.js";
import { Ribbon } from "./ribbon.js";
import { firstTileContact, place, shownMaps } from "./terrain.js";
import { Track } from "./track.js";

/** @import { Catalogue, Kind } from "../net/catalogue.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Trajectory } from "../net/trajectory.js" */
/** @import { Client } from "./client.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */
/** @import { Placed } from "./terrain.js" */

/** The list of figures, and each figure, are changed in place by the next frame. @typedef {{figures: Figure[], fired: (Point & {kind: number})[], contacts: Point[]}} Frame */

/**
 * What all figures of a frame are placed by.
 * @typedef {object} Moment
 * @property {Catalogue} catalogue
 * @property {number} player
 * @property {number} now in ms
 * @property {number} elapsed since the last frame, in ms
 * @property {number} fade the share of a correction that outlasts that time
 * @property {number} known the newest snapshot's tick
 * @property {number} seen
 * @property {number} present
 * @property {ReturnType<Client["pilot"]["predict"]>} prediction
 * @property {((tick: number) => Point) | null} shipAt the corner of the own ship
 * @property {Point} ownShift the corrections to that since the last frame
 * @property {((tick: number) => Point)[]} ships the centre of each that lives, with the own one first
 * @property {Point | null} pilotAt the own ship's centre at the present
 * @property {Placed[]} terrain
 * @property {Track[]} attached
 * @property {Track[]} beams
 */

/** A correction shrinks to 1/e in this time. */
const EASE_MS = 90;
const FLASH_MS = 160;
/** Without news, team-mates stop after this many ticks. */
const COAST = 30;
/** A ship that cannot be hurt shimmers once in this time, which is under three times a second. */
const SHIMMER_MS = 400;
/** A box longer than this many pixels has a fine angle. */
const LONG = 160;

const motion = new Motion();

export class Scene {
  /** The last frame's figures by entity id. @type {Map<number, Track>} */
  tracks = new Map();
  #client;
  #mirror;
  /** @type {Catalogue | null} */
  #catalogue = null;
  #targets = new Targets();
  /** @type {Frame} */
  #frame = { figures: [], fired: [], contacts: [] };
  /** How many frames there have been. */
  #frames = 0;
  /** The tracks of this frame in the mirror's order. Only the first #count are. @type {Track[]} */
  #placed = [];
  #count = 0;
  /** How many figures this frame has shown. */
  #shown = 0;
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
    const { catalogue, mirror } = this.#client;
    const frame = this.#frame;
    if (!catalogue) return frame;
    if (catalogue !== this.#catalogue) this.tracks.clear(); // they have its kinds
    this.#catalogue = catalogue;
    if (mirror !== this.#mirror) {
      this.#mirror = mirror;
      this.tracks.clear();
      this.#placed = [];
      this.#shot = -Infinity;
    }
    const moment = this.#moment(catalogue, now);
    this.#shown = frame.fired.length = frame.contacts.length = 0;

    // Passed on as they are, these fractions make no garbage. Read from the moment, each would be boxed again for every call.
    const { seen, present } = moment;
    this.#placeAll(moment, seen, present);
    this.#placeCarried(moment);
    for (const shown of shownMaps(this.#client)) {
      const track = this.tracks.get(shown.id);
      const { at } = place(shown, present);
      if (track) [track.x, track.y] = [at.x / PIXEL, at.y / PIXEL];
    }

    const since = mirror.tick + 1;
    this.#targets.gather(this.#placed, this.#count, this.tracks, moment.shipAt, since, present);
    this.#showAll(moment.terrain, since, present);
    this.#showShots(moment);
    frame.figures.length = this.#shown;
    [this.#now, this.#present, this.#known] = [now, present, mirror.tick];
    return frame;
  }

  /** @param {Catalogue} catalogue @param {number} now @returns {Moment} */
  #moment(catalogue, now) {
    const { mirror, clock, pilot, player } = this.#client;
    const time = clock.read(now);
    const seen = Math.min(time.seen, mirror.tick + COAST);
    const present = player > 0 ? Math.min(time.present, mirror.tick + HORIZON) : seen;
    const prediction = pilot.predict(present);
    const from = pilot.start?.tick ?? 0;
    const shipAt = prediction && remembered((tick) => along(prediction.path, tick - from));
    const ships = this.#shipCentres(catalogue, shipAt);
    const elapsed = Math.max(0, now - this.#now);
    return {
      catalogue, player, now, elapsed, fade: Math.exp(-elapsed / EASE_MS), known: mirror.tick, seen, present,
      prediction, shipAt, ownShift: pilot.takeShift(), ships, pilotAt: shipAt && (ships[0]?.(present) ?? null),
      terrain: shownMaps(this.#client).map((shown) => place(shown, present)), attached: [], beams: [],
    };
  }

  /** @param {Moment} moment @param {number} seen @param {number} present */
  #placeAll(moment, seen, present) {
    const { tracks } = this;
    const frame = ++this.#frames;
    this.#count = 0;
    this.#mirror.entities.forEach((entity, id) => {
      let track = tracks.get(id);
      // Most of a storm are bullets that fly on as they did, and this is all that they need.
      if (track?.course && track.entity === entity && present < track.until) track.coast(track.course, present);
      else track = this.#place(entity, moment, seen, present);
      if (!track) return;
      track.frame = frame;
      this.#placed[this.#count++] = track;
    });
    if (tracks.size > this.#count) tracks.forEach((track, id) => track.frame === frame || tracks.delete(id));
  }

  /**
   * Places an entity, and turns a rewritten line into a shift that fades. Returns its track, unless it is not to be seen.
   * @param {Entity} published @param {Moment} moment @param {number} seen @param {number} present
   */
  #place(published, moment, seen, present) {
    const { catalogue, player, known, ships, shipAt } = moment;
    const kind = catalogue.kinds[published.kind];
    if (!kind || endsBetween(published, kind, known, present)) return;
    const entity = kind.role === Role.enemyMissile ? withHoming(published, kind, known, present, ships) : published;
    const hazard = kind.role === Role.enemy || kind.role === Role.enemyMissile;
    const isShip = kind.role === Role.ship;
    if (isShip && entity.health <= 0) return;
    const owner = isShip ? entity.values[Ship.player] : kind.role === Role.playerMissile ? entity.look : null;
    const own = player > 0 && owner === player;
    const tick = owner === null || own ? present : seen;
    const predicted = own && isShip ? shipAt : null;

    let track = this.tracks.get(entity.id);
    const old = track?.kind === kind ? track.entity : null;
    if (!track || !old) this.tracks.set(entity.id, (track = new Track(kind)));
    const curves = hazard && !entity.trajectory;
    const corrected = old && !predicted && (curves || old !== entity);
    if (corrected) track.shiftToExpected(this.#known, tick);
    track.curve = curves ? (track.curve ?? (kind.chases ? new Chase(entity, kind) : new Curve(entity))) : null;
    track.curve?.observe(entity, ships);
    track.forecast(entity, known, tick, motion);
    if (corrected) track.shift(motion, -1);
    if (predicted) Object.assign(motion, predicted(tick));
    if (predicted && old) track.shift(moment.ownShift, 1);

    track.own = own;
    track.pose(entity, motion, tick);
    if (track.shifted) track.ease(moment.fade, hazard ? moment.pilotAt : null, !this.#guns.has(entity.id));
    if (isShip) {
      track.x = Math.max(0, Math.min(catalogue.width / PIXEL - track.width, track.x));
      track.y = Math.max(0, Math.min(catalogue.height / PIXEL - track.height, track.y));
      track.showHitbox = false;
    }
    if (kind.ribbon) (track.way ??= new Ribbon()).lay(track, published, tick);
    if (kind.magnetic && shipAt && attract(track, player, ships[0], known, tick)) return;
    if (isBeam(entity)) moment.beams.push(track);
    else if (entity.extras[Extra.carrier]) moment.attached.push(track);
    if (!entity.trajectory && Math.max(track.width, track.height) > LONG) track.sweep(known, tick);
    if (old) track.flash = entity.health < old.health ? 1 : Math.max(0, track.flash - moment.elapsed / FLASH_MS);
    const safe = predicted && moment.prediction ? showPrediction(track, this.#client, moment.prediction) : entity.extras[Extra.protected];
    if (safe) track.flash = 0.5 + 0.5 * Math.sin((2 * Math.PI * moment.now) / SHIMMER_MS);
    const { trajectory } = entity;
    const coasts = trajectory && hazard && !isHoming(trajectory) && !kind.ribbon && !track.shifted && track.flash === 0;
    track.course = coasts ? trajectory : null;
    if (coasts) track.until = endOf(trajectory, kind);
    return track;
  }

  /** Places pods, turrets and beams, once what carries them has its place. @param {Moment} moment */
  #placeCarried({ attached, beams, terrain, present }) {
    for (const track of attached) attach(track, this.tracks, present);
    if (this.#guns.size > 0) this.#guns.clear();
    if (beams.length === 0) return;
    const walls = wallsOf(this.tracks, terrain);
    for (const track of beams) {
      layBeam(track, this.tracks, walls, present);
      this.#guns.add(track.entity.extras[Extra.carrier]);
    }
    for (const id of this.#guns) this.#guns.add(this.#mirror.entities.get(id)?.extras[Extra.carrier] ?? 0); // a turret's boss, and so on
  }

  /** @param {Placed[]} terrain @param {number} since @param {number} present */
  #showAll(terrain, since, present) {
    for (let i = 0; i < this.#count; i++) this.#show(this.#placed[i], terrain, since, present);
  }

  /**
   * Shows a figure unless it is a missile that has met a target.
   * @param {Figure} figure @param {Placed[]} terrain @param {number} since @param {number} present
   */
  #show(figure, terrain, since, present) {
    const tick = this.#targets.firstContact(figure, since) ?? (terrain.length > 0 ? firstTileContact(terrain, figure, since, present) : null);
    if (tick === null) this.#frame.figures[this.#shown++] = figure;
    else if (tick > this.#present) this.#frame.contacts.push({ x: figure.x + figure.width / 2, y: figure.y + figure.height / 2 });
  }

  /** Shots up to the snapshot's tick are in the mirror, and later ones are predicted, so none needs matching. @param {Moment} moment */
  #showShots(moment) {
    const { catalogue, player, prediction, present } = moment;
    const { start } = this.#client.pilot;
    for (const shot of prediction?.shots ?? []) {
      const entity = start && entityOf(shot, start, player);
      const kind = entity && catalogue.kinds[entity.kind];
      if (!entity || !kind) continue;
      const track = new Track(kind);
      locate(entity, present, motion);
      track.own = true;
      track.pose(entity, motion, present);
      this.#show(track, moment.terrain, shot.tick, present);
      // A correction may move a shot by a tick or two; it is still the same shot. A volley is announced once.
      if (shot.tick <= this.#shot + 3) continue;
      this.#frame.fired.push({ x: shot.x / PIXEL, y: shot.y / PIXEL + track.height / 2, kind: entity.kind });
      this.#shot = shot.tick;
    }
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
      centres[predicted ? "unshift" : "push"](remembered((tick) => {
        const { x, y } = predicted ? predicted(tick) : positionAt(ship, tick);
        return { x: x + width / 2, y: y + height / 2 };
      }));
    }
    return centres;
  }
}

/** A way that works each tick out once, since a whole crowd may ask for it. @param {(tick: number) => Point} way @returns {(tick: number) => Point} */
function remembered(way) {
  /** @type {Map<number, Point>} */
  const points = new Map();
  return (tick) => {
    let point = points.get(tick);
    if (!point) points.set(tick, (point = way(tick)));
    return point;
  };
}

/** The tick at which a bullet's time is up, at the latest. @param {Trajectory} trajectory @param {Kind} kind */
const endOf = ({ row }, { lifetime }) => (lifetime > 0 && row.pace > 0 ? row.tick + (lifetime - row.age) / row.pace : Infinity);

/**
 * Whether a beam's or a bullet's time is up between two ticks. A bullet is at least as old as its course.
 * @param {Entity} entity @param {Kind} kind @param {number} from @param {number} to
 */
function endsBetween(entity, { lifetime }, from, to) {
  const { trajectory } = entity;
  if (trajectory) return lifetime > 0 && trajectory.ageAt(Math.floor(to)) >= lifetime && trajectory.ageAt(from) < lifetime;
  return isBeam(entity) && beamAge(entity, Math.floor(to)) >= lifetime;
}
