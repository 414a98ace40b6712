// Draws the things on the field, and the marks that go with them.

import { Role, Ship } from "../net/protocol.js";
import { GLOW, lookOf, shade } from "./looks.js";

/** @import { Seat } from "../net/messages.js" */
/** @import { Figure } from "../play/scene.js" */
/** @import { Pictures } from "./looks.js" */
/** @import { Viewport } from "./viewport.js" */

/** Later is nearer: what can hurt is never hidden, and the own ship is never lost in a crowd. @type {Record<number, number>} */
const DEPTH = { [Role.playerMissile]: 1, [Role.enemy]: 2, [Role.ship]: 3, [Role.enemyMissile]: 5 };

/** @param {Figure} figure */
const depth = ({ kind, own }) => (DEPTH[kind.role] ?? 0) + (own && kind.role === Role.ship ? 1 : 0);

/** @param {Figure} figure */
export const colourOf = ({ kind, entity }) => lookOf(kind, entity.look).colour;

/**
 * A tapering streak that starts at the origin.
 * @param {CanvasRenderingContext2D} g @param {number} dx @param {number} dy @param {number} width
 */
function streak(g, dx, dy, width) {
  const k = width / 2 / Math.hypot(dx, dy);
  g.beginPath();
  g.moveTo(-dy * k, dx * k);
  g.lineTo(dx, dy);
  g.lineTo(dy * k, -dx * k);
  g.fill();
}

/** @param {CanvasRenderingContext2D} g @param {Figure} figure @param {boolean} calm */
function drawExhaust(g, figure, calm) {
  const length = (26 + 12 * Math.sign(figure.entity.stepX)) * (calm ? 1 : 0.8 + 0.4 * Math.random());
  g.translate(2 - figure.width / 2, 0);
  g.globalAlpha = 0.55;
  g.fillStyle = shade(colourOf(figure), 0.2);
  streak(g, -length * 1.5, 0, figure.height * 0.45);
  g.globalAlpha = 0.9;
  g.fillStyle = "#fff4d6";
  streak(g, -length * 0.8, 0, figure.height * 0.22);
  g.translate(figure.width / 2 - 2, 0);
}

/** @param {CanvasRenderingContext2D} g @param {Figure} figure */
function drawTrail(g, figure) {
  const { stepX, stepY } = figure.entity;
  const speed = Math.hypot(stepX, stepY);
  if (speed === 0) return;
  g.globalAlpha = figure.own || figure.kind.role === Role.enemyMissile ? 0.5 : 0.2;
  g.fillStyle = shade(colourOf(figure));
  streak(g, (-stepX / speed) * 46, (-stepY / speed) * 46, Math.min(figure.width, figure.height));
}

/**
 * @param {CanvasRenderingContext2D} g set to the field
 * @param {Figure[]} figures @param {Pictures} pictures @param {boolean} calm
 */
export function drawFigures(g, figures, pictures, calm) {
  for (const figure of figures.toSorted((a, b) => depth(a) - depth(b))) {
    const { entity, kind, x, y, width, height, flash } = figure;
    const { plain, white } = pictures.get(kind, entity.look);
    const box = /** @type {const} */ ([-width / 2 - GLOW, -height / 2 - GLOW, width + 2 * GLOW, height + 2 * GLOW]);
    g.save();
    g.translate(x + width / 2, y + height / 2);
    if (kind.role === Role.ship) drawExhaust(g, figure, calm);
    if (kind.role === Role.playerMissile || kind.role === Role.enemyMissile) drawTrail(g, figure);
    g.rotate((entity.angle * 2 * Math.PI) / 256);
    g.globalAlpha = kind.role === Role.playerMissile && !figure.own ? 0.55 : 1;
    g.drawImage(plain, ...box);
    if (flash > 0) {
      // Something large under steady fire would strobe.
      g.globalAlpha = flash * (calm || width > 100 ? 0.35 : 0.9);
      g.drawImage(white, ...box);
    }
    g.restore();
  }
}

/**
 * Names under the ships, and health over whatever is hurt.
 * @param {CanvasRenderingContext2D} g set to the screen
 * @param {Viewport} view @param {Figure[]} figures @param {Seat[]} seats
 */
export function drawMarks(g, view, figures, seats) {
  const size = Math.max(9, 15 * view.scale);
  g.textAlign = "center";
  for (const figure of figures) {
    const { entity, kind, own } = figure;
    const box = view.boxToScreen(figure);
    if (entity.health > 0 && entity.health < kind.health) {
      const thick = Math.max(2, 4 * view.scale);
      g.fillStyle = "#ffffff30";
      g.fillRect(box.x, box.y - 3 * thick, box.width, thick);
      g.fillStyle = shade(colourOf(figure), 0.3);
      g.fillRect(box.x, box.y - 3 * thick, (box.width * entity.health) / kind.health, thick);
    }
    const seat = kind.role === Role.ship && seats.find(({ player }) => player === entity.values[Ship.player]);
    if (seat) {
      g.font = `${own ? 800 : 500} ${size}px system-ui, sans-serif`;
      g.fillStyle = own ? "#fff" : "#aab6dcc0";
      const name = own ? "YOU" : seat.name;
      // At the edge of the field a name moves inwards, or it would be cut off.
      const { left, top, width, height } = view.screen;
      const half = g.measureText(name).width / 2 + 2;
      const below = box.y + box.height + size * (view.turned ? 2.4 : 1.3);
      const x = Math.max(left + half, Math.min(left + width - half, box.x + box.width / 2));
      g.fillText(name, x, below < top + height - 2 ? below : box.y - size * 1.1);
    }
  }
}

/**
 * The debug overlay's hitboxes and kind names.
 * @param {CanvasRenderingContext2D} g set to the screen @param {Viewport} view @param {Figure[]} figures
 */
export function drawHitboxes(g, view, figures) {
  g.font = "10px ui-monospace, monospace";
  g.textAlign = "left";
  g.lineWidth = 1;
  g.strokeStyle = g.fillStyle = "#5dff9d";
  for (const figure of figures) {
    const { x, y, width, height } = view.boxToScreen(figure);
    const { kind, entity } = figure;
    g.strokeRect(x, y, width, height);
    g.fillText(kind.health > 0 ? `${kind.name} ${entity.health}` : kind.name, x + width + 4, y + 8);
  }
}
