// Draws the things on the field.

import { assets } from "../net/assets.js";
import { length } from "../net/motion.js";
import { PIXEL, Role } from "../net/protocol.js";
import { lookOf, radians, shade } from "./looks.js";
import { DIM, TURNS } from "./pictures.js";
import { drawRibbon } from "./ribbon.js";

/** @import { Look } from "../net/catalogue.js" */
/** @import { Figure } from "../play/figure.js" */
/** @import { Point } from "../play/prediction.js" */
/** @import { Animation } from "./animation.js" */
/** @import { Crowd } from "./crowd.js" */
/** @import { Order } from "./order.js" */
/** @import { Pictures } from "./pictures.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {Pick<DOMMatrix, "a" | "b" | "c" | "d" | "e" | "f">} Transform */
/** @typedef {{view: Viewport, pictures: Pictures, animation: Animation, order: Order, crowd: Crowd, reducedMotion: boolean}} Tools */

/**
 * With more figures than this, small missiles lose their trails and are stamped: ready
 * turned, and at whole pixels. So is all else that is small, with as many in its layer.
 */
const CROWD = 150;
const SMALL = 96;

/** @param {Figure} figure */
export const colourOf = ({ kind, look }) => lookOf(kind, look).colour;

/** @param {Figure} figure */
const isSmallMissile = ({ kind, width, height }) =>
  (kind.role === Role.enemyMissile || kind.role === Role.playerMissile) && width <= SMALL && height <= SMALL;

/** In radians. @param {Figure} figure @param {Look} look */
function angleOf({ kind, angle, stepX, stepY }, look) {
  if (!look.faces || (stepX === 0 && stepY === 0)) return angle;
  const hostile = kind.role === Role.enemy || kind.role === Role.enemyMissile;
  return Math.atan2(stepY, stepX) + (hostile ? Math.PI : 0) - radians(look.forward);
}

/**
 * A tapering streak that starts at the origin.
 * @param {CanvasRenderingContext2D} g @param {number} dx @param {number} dy @param {number} width
 */
function streak(g, dx, dy, width) {
  const k = width / 2 / length(dx, dy);
  g.beginPath();
  g.moveTo(-dy * k, dx * k);
  g.lineTo(dx, dy);
  g.lineTo(dy * k, -dx * k);
  g.fill();
}

/** @param {CanvasRenderingContext2D} g @param {Figure} figure @param {Point} forward @param {boolean} reducedMotion */
function drawExhaust(g, figure, { x, y }, reducedMotion) {
  const ahead = Math.atan2(y, x) + figure.angle;
  const flame = (26 + 12 * Math.sign(Math.round(figure.entity.stepX * Math.cos(ahead) + figure.entity.stepY * Math.sin(ahead)))) * (reducedMotion ? 1 : 0.8 + 0.4 * Math.random());
  const [long, wide] = x ? [figure.width, figure.height] : [figure.height, figure.width];
  const tail = long / 2 - 2;
  g.translate(-x * tail, -y * tail);
  g.globalAlpha = 0.55;
  g.fillStyle = shade(colourOf(figure), 0.2);
  streak(g, -x * flame * 1.5, -y * flame * 1.5, wide * 0.45);
  g.globalAlpha = 0.9;
  g.fillStyle = "#fff4d6";
  streak(g, -x * flame * 0.8, -y * flame * 0.8, wide * 0.22);
  g.translate(x * tail, y * tail);
}

/** @param {CanvasRenderingContext2D} g @param {Figure} figure */
function drawTrail(g, figure) {
  const { stepX, stepY } = figure;
  const speed = length(stepX, stepY);
  if (speed === 0) return;
  g.globalAlpha = figure.own || figure.kind.role === Role.enemyMissile ? 0.5 : 0.2;
  g.fillStyle = shade(colourOf(figure));
  streak(g, (-stepX / speed) * 46, (-stepY / speed) * 46, Math.min(figure.width, figure.height));
}

/**
 * @param {CanvasRenderingContext2D} g @param {ReturnType<Pictures["get"]>} picture @param {Figure} figure
 * @param {number} over how far to overlap, or a seam would show between walls that touch
 */
function drawTiles(g, picture, { width, height }, over) {
  g.translate(-width / 2, -height / 2);
  if (Math.abs(picture.width - width) + Math.abs(picture.height - height) < 0.01) {
    // One tile. As a pattern, its far edge would bleed into its near one.
    g.drawImage(picture.canvas, -over, -over, width + 2 * over, height + 2 * over);
    return;
  }
  g.fillStyle = picture.pattern(g);
  g.fillRect(-over, 0, width + 2 * over, height);
}

/** Team-mates' shots are dimmed. @param {Figure} figure */
const isDim = ({ kind, own }) => kind.role === Role.playerMissile && !own;

/**
 * Adds a figure to the crowd, and says whether it could.
 * @param {Figure} figure @param {Transform} field @param {Tools} tools
 */
function stamp(figure, field, { view, pictures, animation, crowd }) {
  const { entity, kind, width, height } = figure;
  const look = lookOf(kind, figure.look);
  if (look.tiled || figure.ribbon || figure.flash > 0 || kind.role === Role.ship || width > SMALL || height > SMALL) return false;
  const picture = pictures.get(kind, figure.look, animation.frame(entity, look));
  if (!picture.exact || Math.abs((width * PIXEL) / kind.width - 1) + Math.abs((height * PIXEL) / kind.height - 1) >= 0.01) return false;
  const turn = Math.round((angleOf(figure, look) * TURNS) / (2 * Math.PI)) + (view.quarters * TURNS) / 4;
  const turned = picture.turned(turn & (TURNS - 1), isDim(figure));
  const x = figure.x + width / 2;
  const y = figure.y + height / 2;
  crowd.add(turned, Math.round(field.a * x + field.c * y + field.e - turned.width / 2) | 0, Math.round(field.b * x + field.d * y + field.f - turned.height / 2) | 0);
  return true;
}

/** @param {CanvasRenderingContext2D} g @param {Figure} figure @param {Transform} field @param {Tools} tools */
function drawFigure(g, figure, { a, b, c, d, e, f }, { view, pictures, animation, reducedMotion }) {
  const { entity, kind, width, height, flash } = figure;
  const look = lookOf(kind, figure.look);
  const picture = pictures.get(kind, figure.look, animation.frame(entity, look));
  if (figure.ribbon) {
    g.setTransform(a, b, c, d, e, f);
    drawRibbon(g, figure.ribbon, height, look.colour);
  }
  const x = figure.x + width / 2;
  const y = figure.y + height / 2;
  g.setTransform(a, b, c, d, a * x + c * y + e, b * x + d * y + f);
  const plain = !assets.image(look.image); // a game's own pictures bring their own trail and exhaust
  if (plain && isSmallMissile(figure) && !look.tiled && !figure.ribbon) drawTrail(g, figure);
  g.rotate(angleOf(figure, look));
  if (plain && kind.role === Role.ship) drawExhaust(g, figure, view.forward, reducedMotion);
  g.globalAlpha = isDim(figure) ? DIM : 1;
  if (look.tiled) return drawTiles(g, picture, figure, 0.5 / (view.scale * view.density));
  const w = (picture.width * width * PIXEL) / kind.width;
  const h = (picture.height * height * PIXEL) / kind.height;
  g.drawImage(picture.canvas, -w / 2, -h / 2, w, h);
  if (flash > 0) {
    // Something large under steady fire would strobe.
    g.globalAlpha = flash * (reducedMotion || width > 100 ? 0.35 : 0.9);
    g.drawImage(picture.white, -w / 2, -h / 2, w, h);
  }
}

/** @param {CanvasRenderingContext2D} g set to the field @param {Figure[]} figures @param {Tools} tools */
export function drawFigures(g, figures, tools) {
  const { a, b, c, d, e, f } = g.getTransform();
  const field = { a, b, c, d, e, f }; // a DOMMatrix is slow to read
  const crowded = figures.length > CROWD;
  for (const rank of tools.order.sort(figures)) {
    for (let i = 0; i < rank.count; i++) {
      const figure = rank.figures[i];
      const stamped = crowded && (rank.count > CROWD || isSmallMissile(figure)) && stamp(figure, field, tools);
      if (!stamped) drawFigure(g, figure, field, tools);
    }
    tools.crowd.draw(g);
  }
  g.globalAlpha = 1;
  g.setTransform(a, b, c, d, e, f);
}
