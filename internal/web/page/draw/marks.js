// What is written over the things on the field.

import { FULL_HEALTH, Role, Ship } from "../net/protocol.js";
import { colourOf } from "./figures.js";
import { shade } from "./looks.js";

/** @import { Seat } from "../net/messages.js" */
/** @import { Figure } from "../play/figure.js" */
/** @import { Viewport } from "./viewport.js" */

/** @param {Seat[]} seats @param {number} player */
const seatOf = (seats, player) => seats.find((seat) => seat.player === player);

/**
 * Names under the ships, health over whatever is hurt, and the hitbox of a ship whose stance shows it.
 * @param {CanvasRenderingContext2D} g set to the screen
 * @param {Viewport} view @param {Figure[]} figures @param {Seat[]} seats
 */
export function drawMarks(g, view, figures, seats) {
  const size = Math.max(9, 15 * view.scale);
  g.textAlign = "center";
  for (let i = 0; i < figures.length; i++) {
    const figure = figures[i];
    const { entity, kind, own } = figure;
    if (kind.role !== Role.ship && !kind.scaled && kind.health <= 0) continue;
    if (entity.health <= 0) continue;
    if (figure.showHitbox) markHitbox(g, view, figure);
    const full = kind.scaled ? entity.values[FULL_HEALTH] : kind.health;
    const hurt = entity.health < full && !kind.boss;
    if (!hurt && kind.role !== Role.ship) continue;
    const box = view.boxToScreen(figure);
    if (hurt) {
      const thick = Math.max(2, 4 * view.scale);
      g.fillStyle = "#ffffff30";
      g.fillRect(box.x, box.y - 3 * thick, box.width, thick);
      g.fillStyle = shade(colourOf(figure), 0.3);
      g.fillRect(box.x, box.y - 3 * thick, (box.width * entity.health) / full, thick);
    }
    const seat = kind.role === Role.ship && seatOf(seats, entity.values[Ship.player]);
    if (seat) {
      g.font = `${own ? 800 : 500} ${size}px system-ui, sans-serif`;
      g.fillStyle = own ? "#fff" : "#aab6dcc0";
      const name = own ? "YOU" : seat.name;
      // At the edge of the field a name moves inwards, or it would be cut off.
      const { left, top, width, height } = view.screen;
      const half = g.measureText(name).width / 2 + 2;
      const below = box.y + box.height + size * (view.onScreen(view.forward.x, view.forward.y).y < 0 ? 2.4 : 1.3);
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
    const { x, y, width } = view.boxToScreen(figure);
    const { kind, entity } = figure;
    traceHitbox(g, view, figure);
    g.stroke();
    g.fillText(kind.health > 0 ? `${kind.name} ${entity.health}` : kind.name, x + width + 4, y + 8);
  }
}

/** It is ringed in black and white, to stand out on any ship and not pass for a bullet. @param {CanvasRenderingContext2D} g set to the screen @param {Viewport} view @param {Figure} figure */
function markHitbox(g, view, figure) {
  traceHitbox(g, view, figure);
  const thin = Math.min(1, 0.4 + view.scale); // on a phone the rings would hide the ship
  for (const [colour, width] of /** @type {const} */ ([["#fff", 7 * thin], ["#05060f", 5 * thin]])) {
    g.strokeStyle = colour;
    g.lineWidth = width;
    g.stroke();
  }
  g.fillStyle = figure.hitbox ? "#fff" : "#ffffff80";
  g.fill();
}

/** Makes its hitbox the current path. @param {CanvasRenderingContext2D} g set to the screen @param {Viewport} view @param {Figure} figure */
function traceHitbox(g, view, figure) {
  const { shape, width, height } = figure.hitbox ?? { ...figure, shape: "box" };
  view.useField(g);
  g.translate(figure.x + figure.width / 2, figure.y + figure.height / 2);
  if (shape === "capsule") g.rotate(figure.angle);
  g.beginPath();
  g.roundRect(-width / 2, -height / 2, width, height, shape === "box" ? 0 : Math.min(width, height) / 2);
  view.useScreen(g);
}
