// Solid terrain: net/wire/grid.go and map.go, to the last bit.

import { PIXEL, Reading, Role } from "../net/protocol.js";
import { Extra } from "../net/records.js";
import { roster } from "./roster.js";

/** @import { Grid, Kind, TileMap } from "../net/catalogue.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */
/** @import { Source } from "./roster.js" */

/** A map on the field, which has moved for the game time `age` at tick 0, and `pace` more in each. @typedef {{id: number, name: string, map: TileMap, age: number, pace: number}} Shown */
/** A grid at the end of a tick, and how far it moved in that. @typedef {{grid: Grid, at: Point, step: Point}} Placed */

/** @param {Kind | undefined} kind */
export const mapOf = (kind) => kind?.readout?.map ?? null;

/** @param {Shown} shown @param {number} tick may have a fraction */
const ageAt = ({ age, pace }, tick) => ((age + Math.imul(Math.floor(tick), pace)) | 0) + (tick - Math.floor(tick)) * pace;

/** The maps on the field, the oldest first. @param {Source} client */
export function shownMaps(client) {
  const { catalogue, mirror } = client;
  /** @type {Shown[]} */
  const shown = [];
  if (!catalogue) return shown;
  for (const { id, kind, values } of roster(client).readouts) {
    const map = mapOf(catalogue.kinds[kind]);
    if (map) shown.push({ id, name: catalogue.kinds[kind].name, map, age: values[Reading.number], pace: values[Reading.max] });
  }
  return shown.sort((a, b) => ageAt(b, mirror.tick) - ageAt(a, mirror.tick) || Number(a.name > b.name) - Number(a.name < b.name));
}

/** @param {Shown} shown @param {number} tick @returns {Placed} */
export function place(shown, tick) {
  const { map: { grid, start, velocity }, pace } = shown;
  const age = ageAt(shown, tick);
  return { grid, at: { x: start.x + velocity.x * age, y: start.y + velocity.y * age }, step: { x: velocity.x * pace, y: velocity.y * pace } };
}

/** @param {Grid} grid @param {number} column @param {number} row */
export function isSolid({ columns, rows, solid }, column, row) {
  const i = row * columns + column;
  return column >= 0 && column < columns && row >= 0 && row < rows && ((solid[i >> 3] >> (i & 7)) & 1) !== 0;
}

/** The first of n tiles in a line that a stretch overlaps. @param {number} from @param {number} tile @param {number} n */
export const firstTile = (from, tile, n) => Math.min(Math.max(Math.floor(from / tile), 0), n);
/** The one after the last. @param {number} to @param {number} tile @param {number} n */
export const endTile = (to, tile, n) => Math.min(Math.max(Math.ceil(to / tile), 0), n);

/** Whether a box overlaps a solid tile, measured from the grid's corner. @param {Grid} grid @param {number} x @param {number} y @param {number} width @param {number} height */
function blocks(grid, x, y, width, height) {
  const { tile, columns, rows } = grid;
  for (let row = firstTile(y, tile.y, rows); row < endTile(y + height, tile.y, rows); row++) {
    for (let column = firstTile(x, tile.x, columns); column < endTile(x + width, tile.x, columns); column++) {
      if (isSolid(grid, column, row)) return true;
    }
  }
  return false;
}

/**
 * Where a box ends the tick that starts it at a point: first along x and then along y, each as far as the first solid tile.
 * @param {Placed[]} terrain @param {Point} from @param {Point} size @param {Point} wanted its step
 */
export function slide(terrain, from, size, wanted) {
  let { x, y } = wanted;
  for (const { grid, at, step } of terrain) {
    const solid = (/** @type {number} */ edge) => blocks(grid, edge, from.y - at.y + step.y, 1, size.y);
    x = step.x + advance(from.x - at.x + step.x, size.x, x - step.x, grid.tile.x, grid.columns, solid);
  }
  for (const { grid, at, step } of terrain) {
    const solid = (/** @type {number} */ edge) => blocks(grid, from.x + x - at.x, edge, size.x, 1);
    y = step.y + advance(from.y - at.y + step.y, size.y, y - step.y, grid.tile.y, grid.rows, solid);
  }
  return { x: from.x + x, y: from.y + y };
}

/**
 * How much of a step a stretch can take along a line of n tiles.
 * @param {number} from @param {number} length @param {number} step @param {number} tile @param {number} n
 * @param {(edge: number) => boolean} solid whether the tile that begins there is
 */
function advance(from, length, step, tile, n, solid) {
  for (let i = endTile(from + length, tile, n); i < endTile(from + step + length, tile, n); i++) {
    if (solid(tile * i)) return tile * i - from - length;
  }
  for (let i = firstTile(from, tile, n) - 1; i >= firstTile(from + step, tile, n); i--) {
    if (solid(tile * i)) return tile * (i + 1) - from;
  }
  return step;
}

/**
 * Returns the first tick from `since` at which a missile was in a solid tile, or null.
 * It takes the missile to have flown straight since then.
 * @param {Placed[]} terrain at the present @param {Figure} figure @param {number} since @param {number} present
 */
export function firstTileContact(terrain, figure, since, present) {
  const { kind: { role }, hitbox } = figure;
  const shot = (role === Role.playerMissile && figure.own) || (role === Role.enemyMissile && (figure.entity.trajectory || hitbox?.shape !== "capsule"));
  if (!shot || figure.entity.extras[Extra.barrier]) return null;
  let { width, height } = figure;
  if (hitbox) ({ width, height } = hitbox);
  // What is round is judged by the square inside it, so that nothing is hidden which the server spares.
  if (hitbox && hitbox.shape !== "box") width = height = Math.min(width, height) * 0.7;
  const x = (figure.x + (figure.width - width) / 2) * PIXEL;
  const y = (figure.y + (figure.height - height) / 2) * PIXEL;
  for (let tick = since; tick <= present; tick++) {
    for (const { grid, at, step } of terrain) {
      const ago = present - tick;
      if (blocks(grid, x - at.x - (figure.stepX - step.x) * ago, y - at.y - (figure.stepY - step.y) * ago, width * PIXEL, height * PIXEL)) return tick;
    }
  }
  return null;
}
