// Words across the field: the game's banner for as long as it lasts, or a wave's number.

import { shade } from "../draw/looks.js";
import { Form } from "../net/protocol.js";
import { fill } from "../play/readouts.js";
import { animate, element, make } from "./dom.js";

/** @import { Client } from "../play/client.js" */
/** @import { Shown } from "../play/readouts.js" */

/** The entity of the banner that is up, or 0. */
let held = 0;

/** @param {Client} client @param {number} number */
export const waveName = ({ catalogue }, number) => `${catalogue?.staged ? "Stage" : "Wave"} ${number}`;

/** Shows words for a moment, unless the game's own are up. @param {string} text */
export function announce(text) {
  if (held) return;
  const banner = element("banner");
  banner.className = "";
  banner.style.removeProperty("--colour");
  banner.replaceChildren(text);
  animate(banner);
}

/** @param {Shown[]} shown */
export function updateBanner(shown) {
  const up = shown.find(({ readout }) => readout.form === Form.banner);
  if ((up?.id ?? 0) === held) return;
  held = up?.id ?? 0;
  const banner = element("banner");
  banner.className = "own";
  if (!up) return;
  const { text, detail, colour } = up.readout;
  banner.style.setProperty("--colour", shade(colour || 0xffffff));
  banner.replaceChildren(make("bdi", "", fill(text, up.number)), make("small", "", make("bdi", "", fill(detail, up.number))));
  void banner.offsetWidth; // so that its entrance runs again
  banner.classList.add("held");
}
