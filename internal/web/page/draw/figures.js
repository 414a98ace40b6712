// Draws the things on the field.

import { assets } from "../net/assets.js";
import { PIXEL, Role } from "../net/protocol.js";
import { lookOf, radians, shade } from "./looks.js";
import { drawRibbon } from "./ribbon.js";

/** @import { Look } from "../net/catalogue.js" */
/** @import { Figure } from "../play/figure.js" */
/** @import { Point } from "../play/prediction.js" */
/** @import { Animation } from "./animation.js" */
/** @import { Pictures } from "./pictures.js" */
/** @import { Viewport } from "./viewport.js" */

/** Higher is nearer, so that what can hurt is never hidden. @type {Record<number, number>} */
const LAYERS = { [Role.playerMissile]: 30, [Role.enemy]: 40, [Role.ship]: 50, [Role.enemyMissile]: 60 };
const OTHER_LAYER = 20;
/** With more figures than this, small missiles lose their trails and are copied ready turned, at whole pixels. */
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

/** The figures by layer, the farthest first. The own ship is never lost in a crowd. @param {Figure[]} figures */
function layered(figures) {
  /** @type {Figure[][]} */
  const layers = [];
  for (const figure of figures) {
    const { kind, own } = figure;
    if (kind.role === Role.readout) continue;
    const layer = lookOf(kind, figure.look).layer || (LAYERS[kind.role] ?? OTHER_LAYER);
    (layers[2 * layer + Number(own)] ??= []).push(figure);
  }
  return layers.flat();
}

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

/** @param {CanvasRenderingContext2D} g @param {Figure} figure @param {Point} forward @param {boolean} reducedMotion */
function drawExhaust(g, figure, { x, y }, reducedMotion) {
  const ahead = Math.atan2(y, x) + figure.angle;
  const length = (26 + 12 * Math.sign(Math.round(figure.entity.stepX * Math.cos(ahead) + figure.entity.stepY * Math.sin(ahead)))) * (reducedMotion ? 1 : 0.8 + 0.4 * Math.random());
  const [long, wide] = x ? [figure.width, figure.height] : [figure.height, figure.width];
  const tail = long / 2 - 2;
  g.translate(-x * tail, -y * tail);
  g.globalAlpha = 0.55;
  g.fillStyle = shade(colourOf(figure), 0.2);
  streak(g, -x * length * 1.5, -y * length * 1.5, wide * 0.45);
  g.globalAlpha = 0.9;
  g.fillStyle = "#fff4d6";
  streak(g, -x * length * 0.8, -y * length * 0.8, wide * 0.22);
  g.translate(x * tail, y * tail);
}

/** @param {CanvasRenderingContext2D} g @param {Figure} figure */
function drawTrail(g, figure) {
  const { stepX, stepY } = figure;
  const speed = Math.hypot(stepX, stepY);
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

/**
 * @param {CanvasRenderingContext2D} g set to the field
 * @param {Figure[]} figures
 * @param {{view: Viewport, pictures: Pictures, animation: Animation, reducedMotion: boolean}} how
 */
export function drawFigures(g, figures, { view, pictures, animation, reducedMotion }) {
  const field = g.getTransform();
  const { a, b, c, d, e, f } = field;
  const crowded = figures.length > CROWD;
  let copying = false; // whether g is set to device pixels
  for (const figure of layered(figures)) {
    const { entity, kind, width, height, flash } = figure;
    const look = lookOf(kind, figure.look);
    const picture = pictures.get(kind, figure.look, animation.frame(entity, look));
    const [x, y, angle] = [figure.x + width / 2, figure.y + height / 2, angleOf(figure, look)];
    const [wider, taller] = [(width * PIXEL) / kind.width, (height * PIXEL) / kind.height];
    const alpha = kind.role === Role.playerMissile && !figure.own ? 0.55 : 1;
    const tiled = look.tiled;

    if (figure.ribbon) {
      g.setTransform(field);
      drawRibbon(g, figure.ribbon, height, look.colour);
      copying = false;
    }
    if (crowded && isSmallMissile(figure) && picture.exact && !tiled && Math.abs(wider - 1) + Math.abs(taller - 1) < 0.01) {
      if (!copying) {
        g.resetTransform();
        g.imageSmoothingEnabled = false;
      }
      copying = true;
      if (g.globalAlpha !== alpha) g.globalAlpha = alpha;
      const turned = picture.turned(angle + (view.quarters * Math.PI) / 2);
      g.drawImage(turned, Math.round(a * x + c * y + e - turned.width / 2), Math.round(b * x + d * y + f - turned.height / 2));
      continue;
    }

    copying = false;
    g.imageSmoothingEnabled = true;
    g.setTransform(a, b, c, d, a * x + c * y + e, b * x + d * y + f);
    const plain = !assets.image(look.image); // a game's own pictures bring their own trail and exhaust
    if (plain && isSmallMissile(figure) && !tiled && !figure.ribbon) drawTrail(g, figure);
    g.rotate(angle);
    if (plain && kind.role === Role.ship) drawExhaust(g, figure, view.forward, reducedMotion);
    g.globalAlpha = alpha;
    if (tiled) {
      drawTiles(g, picture, figure, 0.5 / (view.scale * view.density));
      continue;
    }
    const [w, h] = [picture.width * wider, picture.height * taller];
    g.drawImage(picture.canvas, -w / 2, -h / 2, w, h);
    if (flash > 0) {
      // Something large under steady fire would strobe.
      g.globalAlpha = flash * (reducedMotion || width > 100 ? 0.35 : 0.9);
      g.drawImage(picture.white, -w / 2, -h / 2, w, h);
    }
  }
  g.globalAlpha = 1;
  g.imageSmoothingEnabled = true;
  g.setTransform(field);
}
