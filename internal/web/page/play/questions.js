// The host's options and the offers of cards are readouts: see wire.Question.

import { Form } from "../net/protocol.js";
import { readouts } from "./readouts.js";

/** @import { Shown } from "./readouts.js" */
/** @import { Source } from "./roster.js" */

const PREFIX = "choice-";
const CARD_BITS = 6;

/** @param {Source} client @param {Shown} shown */
const nameOf = ({ catalogue }, { kind }) => catalogue?.kinds[kind].name.slice(PREFIX.length) ?? "";

/** Each with the index of its value in this match, and in the next. @param {Source} client */
export function options(client) {
  return readouts(client).filter(({ readout }) => readout.form === Form.option).map((shown) => ({
    name: nameOf(client, shown), label: shown.readout.text, values: shown.readout.words, chosen: shown.max, next: shown.number,
  }));
}

/** What all players are being asked. @param {Source} client */
export function offers(client) {
  return readouts(client).filter(({ readout, number }) => readout.form === Form.offer && number > 0).map((shown) => {
    const { readout, id, player, max: seconds } = shown;
    const cards = [];
    for (let hand = shown.number; hand > 0; hand >>= CARD_BITS) {
      const i = (hand % 2 ** CARD_BITS) - 1;
      cards.push({ title: readout.words[i] ?? "", text: readout.texts[i] ?? "" });
    }
    return { id, name: nameOf(client, shown), title: readout.text, player, seconds, cards };
  });
}

/** @typedef {ReturnType<typeof options>[number]} Option */
/** @typedef {ReturnType<typeof offers>[number]} Offer */
