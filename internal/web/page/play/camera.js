// The view of a field that is larger than the screen. The page follows the ships as
// they are drawn, by the server's rule, so the view keeps up with the predicted ship.

import { Form, PIXEL, Role, Ship } from "../net/protocol.js";
import { positionAt } from "../net/records.js";
import { readouts } from "./readouts.js";

/** @import { Catalogue } from "../net/catalogue.js" */
/** @import { Mirror } from "../net/mirror.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./prediction.js" */
/** @import { Source } from "./roster.js" */

/** @typedef {{minX: number, minY: number, maxX: number, maxY: number}} Area */

/** The gap to where the view should be shrinks to 1/e in this time. */
const LAG_SECONDS = 0.15;

/** @param {number} n @param {number} least @param {number} most */
const within = (n, least, most) => Math.min(Math.max(n, least), most);

/** The least area round some boxes. @param {(Point & {width: number, height: number})[]} boxes @returns {Area} */
const around = (boxes) => ({
  minX: Math.min(...boxes.map(({ x }) => x)), maxX: Math.max(...boxes.map(({ x, width }) => x + width)),
  minY: Math.min(...boxes.map(({ y }) => y)), maxY: Math.max(...boxes.map(({ y, height }) => y + height)),
});

export class Camera {
  /** The view's top-left corner, in pixels. */
  corner = { x: 0, y: 0 };
  /** @type {Mirror | null} */
  #mirror = null;

  /** @param {Source} client @param {Figure[]} figures @param {number} seconds since the last frame */
  follow(client, figures, seconds) {
    const { catalogue, mirror } = client;
    if (!catalogue?.view.width) return void (this.corner = { x: 0, y: 0 });
    const [width, height] = [catalogue.view.width / PIXEL, catalogue.view.height / PIXEL];
    const most = { x: catalogue.width / PIXEL - width, y: catalogue.height / PIXEL - height };
    const ships = figures.filter(({ kind }) => kind.role === Role.ship);
    const all = around(ships);
    const goal = ships.length > 0 ? { x: (all.minX + all.maxX - width) / 2, y: (all.minY + all.maxY - height) / 2 } : serversView(client, most);
    const part = mirror === this.#mirror ? 1 - Math.exp(-seconds / LAG_SECONDS) : 1;
    this.#mirror = mirror;
    let x = this.corner.x + (within(goal.x, 0, most.x) - this.corner.x) * part;
    let y = this.corner.y + (within(goal.y, 0, most.y) - this.corner.y) * part;
    // Team-mates are drawn a little in the past, so not all may fit. The own ship has the last word.
    for (const ship of ships.sort((a, b) => Number(a.own) - Number(b.own))) {
      x = within(x, ship.x + ship.width - width, ship.x);
      y = within(y, ship.y + ship.height - height, ship.y);
    }
    this.corner = { x: within(x, 0, most.x), y: within(y, 0, most.y) };
  }
}

/** @param {Source} client @param {Point} most */
function serversView(client, most) {
  const reading = readouts(client).find(({ readout }) => readout.form === Form.view);
  return reading ? { x: reading.number, y: reading.max } : { x: most.x / 2, y: most.y / 2 };
}

/**
 * The area that a player's ship must stay in, by where the others are in the newest
 * snapshot. It mirrors wire.Leash, in the server's exact units.
 * @param {Catalogue} catalogue @param {readonly Entity[]} ships @param {number} tick @param {number} player @returns {Area}
 */
export function boundsOf({ width, height, view, kinds }, ships, tick, player) {
  const others = [];
  for (const ship of view.width ? ships : []) {
    if (ship.health <= 0 || ship.values[Ship.player] === player) continue;
    others.push({ ...positionAt(ship, tick), width: kinds[ship.kind].width, height: kinds[ship.kind].height });
  }
  if (others.length === 0) return { minX: 0, minY: 0, maxX: width, maxY: height };
  const area = around(others);
  const [minX, maxX] = leash(width, view.width, area.minX, area.maxX);
  const [minY, maxY] = leash(height, view.height, area.minY, area.maxY);
  return { minX, minY, maxX, maxY };
}

/** Along one axis. @param {number} field @param {number} view @param {number} from @param {number} to the others' extent */
function leash(field, view, from, to) {
  const middle = within(from + Math.trunc((to - from) / 2) - Math.trunc(view / 2), 0, field - view);
  return [Math.min(Math.max(to - view, 0), middle), Math.max(Math.min(from + view, field), middle + view)];
}
