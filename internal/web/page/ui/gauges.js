// The strip under the top bar: a player's gauges on the left, the match's on the right.

import { shade } from "../draw/looks.js";
import { Form, Mode } from "../net/protocol.js";
import { isGauge, written } from "../play/readouts.js";
import { element, make, rebuild } from "./dom.js";
import { playerColour } from "./pilots.js";

/** @import { Client } from "../play/client.js" */
/** @import { Shown } from "../play/readouts.js" */

/** More than this many are written as a number. */
const MAX_PIPS = 8;

/** @param {Client} client @param {Shown[]} shown */
export function updateGauges(client, shown) {
  document.body.classList.toggle("gauged", client.catalogue?.kinds.some(({ readout }) => readout && isGauge(readout)) ?? false);
  // One who watches sees those of the first player.
  const whose = client.player || (client.room?.seats[0]?.player ?? 0);
  const colour = playerColour(client, whose);
  const gauges = shown
    .filter(({ readout, player, number }) => isGauge(readout) && (player === 0 || player === whose) && !(readout.hideAtZero && number === 0))
    .filter(() => client.mirror.mode !== Mode.lobby)
    .sort((a, b) => b.player - a.player);
  rebuild(element("gauges"), [colour, gauges], () => gauges.map((g) => gauge(g, colour)));
}

/** @param {Shown} shown @param {number} colour of the player */
function gauge({ readout, player, number, max }, colour) {
  let value = make("b", "", make("bdi", "", written(readout, number)));
  if (readout.form === Form.bar) {
    value = meter(make("span", "bar"), readout.text, number, max);
    value.style.setProperty("--full", String(max > 0 ? number / max : 0));
  } else if (readout.form === Form.pips && number <= MAX_PIPS) {
    const pips = Array.from({ length: Math.max(number, max <= MAX_PIPS ? max : 0) }, (_, i) => make("i", i < number ? "" : "spent"));
    value = meter(make("span", "pips", ...pips), readout.text, number, max || MAX_PIPS);
  }
  const item = make("li", player === 0 ? "shared" : "", make("bdi", "label", readout.text), value);
  item.classList.toggle("full", readout.form === Form.bar && number >= max);
  item.style.setProperty("--colour", shade(readout.colour || (player === 0 ? 0xffffff : colour)));
  return item;
}

/** @param {HTMLElement} target @param {string} label @param {number} number @param {number} max */
export function meter(target, label, number, max) {
  target.setAttribute("role", "meter");
  target.setAttribute("aria-label", label);
  target.setAttribute("aria-valuenow", String(number));
  target.setAttribute("aria-valuemax", String(max));
  return target;
}
