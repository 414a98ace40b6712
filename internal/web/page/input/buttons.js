// What the page says of the controls: a game's own buttons, and the hint for a newcomer.

import { BUTTONS, Key } from "../net/protocol.js";
import { element, make, write } from "../ui/dom.js";
import { DIRECTIONS } from "./directions.js";
import { keyLabel } from "./layout.js";

/** @import { Catalogue } from "../net/catalogue.js" */
/** @import { Action } from "./bindings.js" */

/** @param {string} text */
const kbd = (text) => make("kbd", "", text);

/** The buttons of the match: round ones for a thumb, and a legend for a keyboard. */
export class Buttons {
  /** The keys of those that the game has. */
  keys = 0;
  /** @type {readonly Action[] | undefined} */
  #actions;
  /** @type {{key: number, round: HTMLElement, legend: HTMLElement}[]} */
  #shown = [];

  /** @param {readonly Action[]} actions @param {Partial<Catalogue["controls"]>} controls */
  update(actions, controls) {
    if (actions === this.#actions) return;
    this.#actions = actions;
    this.#shown = actions.filter(({ key }) => key & BUTTONS).map(({ key, label, codes }) => ({
      key, round: make("div", label.length > 7 ? "long" : "", label), legend: make("span", "", ...codes.map(keyLabel).map(kbd), label),
    }));
    this.keys = this.#shown.reduce((keys, { key }) => keys | key, 0);
    element("buttons").replaceChildren(...this.#shown.map(({ round }) => round));
    element("legend").replaceChildren(...this.#shown.map(({ legend }) => legend));
    document.body.classList.toggle("aims", Boolean(controls.aim));
    hint(actions, controls);
  }

  /** The key of the round button that was touched, or 0. @param {EventTarget | null} target */
  keyOf(target) {
    return this.#shown.find(({ round }) => round === target)?.key ?? 0;
  }

  /** @param {number} held */
  light(held) {
    for (const { key, round, legend } of this.#shown) {
      for (const shown of [round, legend]) shown.classList.toggle("held", (held & key) !== 0);
    }
  }
}

/** @param {readonly Action[]} actions @param {Partial<Catalogue["controls"]>} controls */
function hint(actions, { aim, turn }) {
  /** The first key of each of some actions. @param {number} keys */
  const first = (keys) => kbd(actions.filter(({ key }) => key & keys).map(({ codes }) => keyLabel(codes[0] ?? "")).join(""));
  element("key-hint").replaceChildren(
    ...(turn ? [first(Key.left | Key.right), " turn · ", first(Key.up), " thrust · "] : [first(DIRECTIONS), " fly · "]),
    ...(aim ? [kbd("Mouse"), " aim · "] : []), first(Key.shoot), " shoot",
  );
  const left = turn ? "On the left, drag sideways to turn and up to thrust." : "Drag on the left to fly.";
  write(element("thumb-hint"), `${left} ${aim ? "Drag on the right to aim and shoot." : "Hold on the right to shoot."}`);
}
