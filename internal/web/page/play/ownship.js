// How the player's own ship looks: as it will be, and not as the last snapshot had it.

import { TURN } from "../net/course.js";
import { angleOf } from "./flight.js";

/** @import { Client } from "./client.js" */
/** @import { Figure } from "./figure.js" */
/** @import { predict } from "./prediction.js" */

/**
 * Turns the figure, and marks its hitbox. Returns whether the ship cannot be hurt.
 * @param {Figure} figure @param {Client} client @param {ReturnType<typeof predict>} prediction
 */
export function showPrediction(figure, { catalogue, wanted, playing, pilot }, { flight, protection }) {
  if (!catalogue) return false;
  const { controls, stances, forward } = catalogue;
  // An aim is sent once a cycle, and drawn in every frame.
  const turn = playing && wanted.aim && controls.aim && !controls.turn ? angleOf(wanted.aim) - forward : flight.turn;
  if (controls.aim || controls.turn) figure.angle = (turn / TURN) * 2 * Math.PI;
  figure.showHitbox = controls.showHitbox || stances.some(({ key, showHitbox }) => showHitbox && wanted.keys & key);
  return protection > 0 || pilot.shielded;
}
