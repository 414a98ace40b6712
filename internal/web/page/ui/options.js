import { Mode } from "../net/protocol.js";
import { options } from "../play/questions.js";
import { element, make, onPress, rebuild, show, write } from "./dom.js";

/** @import { Move } from "../input/cursor.js" */
/** @import { Client } from "../play/client.js" */
/** @import { Option } from "../play/questions.js" */

/** The panel's rows for the game's options, which the host can change between matches. */
export class Options {
  #answer;
  /** Those that the player can change now. @type {Option[]} */
  #open = [];
  #row = 0;
  /** Values that have been asked for, and that the server has yet to show. @type {Map<string, number>} */
  #wishes = new Map();

  /** @param {(question: string, answer: string) => void} answer */
  constructor(answer) {
    this.#answer = answer;
  }

  /** @param {Client} client @param {boolean} sending whether an answer is on its way */
  update(client, sending) {
    const all = options(client);
    const between = client.mirror.mode === Mode.lobby || client.mirror.mode === Mode.over;
    const open = between && client.host && !client.replay;
    if (!sending) this.#wishes.clear();
    this.#open = open ? all : [];
    const list = element("options");
    show(list, all.length > 0);
    rebuild(list, [all.map(({ label }) => label), open], () => all.map(({ label }, row) => this.#make(label, row, open)));
    all.forEach((option, row) => {
      list.children[row].classList.toggle("current", open && all.length > 1 && row === this.#row);
      write(list.querySelectorAll("output")[row], option.values[between ? this.#value(option) : option.chosen] ?? "");
    });
  }

  /** Up and down go from one option to another, and left and right change it. @param {Move} move */
  move({ x, y }) {
    if (this.#open.length === 0) return;
    this.#row = (this.#row + y + this.#open.length) % this.#open.length;
    if (x) this.#step(this.#row, x);
  }

  /** @param {Option} option */
  #value({ name, next }) { return this.#wishes.get(name) ?? next; }

  /** @param {number} row @param {number} by */
  #step(row, by) {
    const option = this.#open[row];
    if (!option) return;
    const value = (this.#value(option) + by + option.values.length) % option.values.length;
    this.#row = row;
    this.#wishes.set(option.name, value);
    this.#answer(option.name, option.values[value]);
  }

  /** @param {string} label @param {number} row @param {boolean} open */
  #make(label, row, open) {
    const [less, more] = /** @type {const} */ ([["‹", "previous", -1], ["›", "next", 1]]).map(([sign, word, by]) => {
      const button = make("button", "", sign);
      button.setAttribute("aria-label", `${label}: ${word}`);
      onPress(button, () => this.#step(row, by));
      return open ? button : "";
    });
    return make("div", "row", make("label", "", make("bdi", "", label)), less, make("output", ""), more);
  }
}
