// A game's own buttons: where each is on every device, and its label on the page.

import { Key } from "../net/protocol.js";
import { element, make } from "../ui/dom.js";

/** @import { Button } from "../net/catalogue.js" */

/**
 * Each has a key for either hand, by physical key. The letters of the first are
 * the same on most layouts. `pad` is in the standard layout of a gamepad.
 */
export const BINDINGS = [
  { key: Key.button1, codes: ["KeyX", "KeyJ"], pad: [1, 6] },
  { key: Key.button2, codes: ["KeyC", "KeyK"], pad: [2] },
  { key: Key.button3, codes: ["KeyV", "KeyL"], pad: [3] },
  { key: Key.button4, codes: ["KeyB", "KeyI"], pad: [4] },
];

/** The buttons of the match: round ones for a thumb, and a legend for a keyboard. */
export class Buttons {
  /** The keys of those that the game has. */
  keys = 0;
  /** @type {readonly Button[] | undefined} */
  #list;
  /** @type {{key: number, round: HTMLElement, legend: HTMLElement}[]} */
  #shown = [];

  /** @param {readonly Button[] | undefined} list */
  update(list) {
    if (list === this.#list) return;
    this.#list = list;
    this.#shown = BINDINGS.flatMap(({ key, codes }) => {
      const label = list?.find((button) => button.key === key)?.label;
      if (label === undefined) return [];
      const letters = codes.map((code) => make("kbd", "", code.slice(-1)));
      return { key, round: make("div", label.length > 7 ? "long" : "", label), legend: make("span", "", ...letters, label) };
    });
    this.keys = this.#shown.reduce((keys, { key }) => keys | key, 0);
    element("buttons").replaceChildren(...this.#shown.map(({ round }) => round));
    element("legend").replaceChildren(...this.#shown.map(({ legend }) => legend));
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
