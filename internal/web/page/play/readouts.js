// Gauges, the banner, the backdrop and the music are entities far off the field.

import { Form, Reading } from "../net/protocol.js";
import { roster } from "./roster.js";

/** @import { Readout } from "../net/catalogue.js" */
/** @import { Source } from "./roster.js" */

/** Those that exist, in the order of the catalogue. @param {Source} client */
export function readouts(client) {
  const found = [];
  for (const { id, kind, values } of roster(client).readouts) {
    const readout = client.catalogue?.kinds[kind]?.readout;
    if (readout) found.push({ readout, id, kind, player: values[Reading.player], number: values[Reading.number], max: values[Reading.max] });
  }
  return found.sort((a, b) => a.kind - b.kind);
}

/** @typedef {ReturnType<typeof readouts>[number]} Shown */

/** The backdrop or the music that is current. @param {Source} client @param {number} form */
export function current(client, form) {
  const kinds = client.catalogue?.kinds;
  if (!kinds) return null;
  let first = Infinity;
  for (const { kind } of roster(client).readouts) if (kinds[kind].readout?.form === form) first = Math.min(first, kind);
  return (first < Infinity ? kinds[first] : kinds.find(({ readout }) => readout?.form === form && readout.initial))?.readout ?? null;
}

/** Whether it is a gauge that shows in play. @param {Readout} readout */
export const isGauge = ({ form, tally }) => form <= Form.clock && !tally;

/** A player's figures on the card of a finished match, or with 0 the match's. @param {Source} client @param {number} whose */
export function tally(client, whose) {
  return readouts(client)
    .filter(({ readout, player, number }) => readout.tally && player === whose && !(readout.hideAtZero && number === 0))
    .map(({ readout, number }) => ({ label: readout.text, value: written(readout, number) }));
}

/** Puts a number in place of each "{}". @param {string} text @param {number} number @param {number} [decimals] */
export function fill(text, number, decimals = 0) {
  return text.replaceAll("{}", (number / 10 ** decimals).toLocaleString(undefined, { minimumFractionDigits: decimals }));
}

/** A gauge's number in writing. @param {Readout} readout @param {number} number */
export function written({ form, words, detail, decimals }, number) {
  if (form !== Form.clock) return words[number] ?? fill(detail || "{}", number, decimals);
  const seconds = Math.max(0, number);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
