// Which keys do what: a game's defaults, and the player's changes to them. A key
// is named by its place, as in KeyboardEvent.code, so WASD is the same on every layout.

import { Key } from "../net/protocol.js";
import { AIM_SHIFT } from "./directions.js";

/** @import { Catalogue } from "../net/catalogue.js" */

/** Something that keys do. `key` is its bit, or a direction's shifted by AIM_SHIFT. @typedef {{key: number, label: string, codes: string[]}} Action */

/** The most keys for one action. */
export const SLOTS = 3;

/** Each of a game's buttons has a key for either hand, unless the game names others. @type {Record<number, string[]>} */
const LETTERS = { [Key.button1]: ["KeyX", "KeyJ"], [Key.button2]: ["KeyC", "KeyK"], [Key.button3]: ["KeyV", "KeyL"], [Key.button4]: ["KeyB", "KeyI"] };

const WAYS = [
  { key: Key.up, letter: "KeyW", way: "Up", turning: "Thrust" },
  { key: Key.left, letter: "KeyA", way: "Left", turning: "Turn left" },
  { key: Key.down, letter: "KeyS", way: "Down", turning: "Reverse" },
  { key: Key.right, letter: "KeyD", way: "Right", turning: "Turn right" },
];

/** The codes of a wire.Button's Default. @param {string} names */
const codesOf = (names) => (names.match(/\S+/g) ?? []).map((name) => name.replace(/^[A-Z]$/, "Key$&").replace(/^\d$/, "Digit$&"));

/** Either Shift key is the same. @param {string} code */
const eitherSide = (code) => code.replace(/^Shift.*/, "Shift");

/** @param {Pick<Catalogue, "controls" | "buttons">} catalogue @returns {Action[]} */
function defaults({ controls: { aim, turn, fire }, buttons }) {
  const named = [fire, ...buttons.map((button) => button.defaults)].flatMap(codesOf);
  /** @param {string} names @param {string[]} usual */
  const pick = (names, usual) => (names.trim() ? codesOf(names) : usual.filter((code) => !named.includes(code)));
  return [
    ...WAYS.map(({ key, letter, way, turning }) => ({ key, label: turn ? turning : way, codes: aim ? [letter] : [letter, `Arrow${way}`] })),
    ...(aim ? WAYS : []).map(({ key, way }) => ({ key: key << AIM_SHIFT, label: `Fire ${way.toLowerCase()}`, codes: [`Arrow${way}`] })),
    { key: Key.shoot, label: "Fire", codes: pick(fire, aim ? ["MouseLeft", "Space"] : ["Space"]) },
    ...buttons.map(({ key, label, defaults: names }) => ({ key, label, codes: pick(names, LETTERS[key] ?? []) })),
  ];
}

export class Bindings {
  /** It is replaced at each change. @type {readonly Action[]} */
  actions = [];
  /** @type {Catalogue | null} */
  #catalogue = null;
  #load;
  #save;

  /** @param {(game: string) => string} load @param {(game: string, text: string) => void} save */
  constructor(load, save) {
    this.#load = load;
    this.#save = save;
  }

  /** @param {Catalogue | null} catalogue */
  use(catalogue) {
    if (catalogue === this.#catalogue) return;
    this.#catalogue = catalogue;
    this.#build();
  }

  /** The bit of the action that a key does, or 0. @param {string} code */
  keyOf(code) {
    return this.actions.find(({ codes }) => codes.includes(eitherSide(code)))?.key ?? 0;
  }

  /** Gives an action a key, which any other loses. @param {number} key @param {number} slot @param {string} code "" empties the slot */
  bind(key, slot, code) {
    const taken = eitherSide(code);
    const chosen = this.#chosen();
    for (const action of this.actions) {
      const codes = action.codes.map((old) => (old === taken ? "" : old));
      if (action.key === key) codes[slot] = taken;
      if (action.key === key || action.codes.includes(taken)) chosen[action.key] = codes.filter(Boolean);
    }
    this.#keep(chosen);
  }

  reset() {
    this.#keep({});
  }

  /** @param {Record<number, string[]>} chosen */
  #keep(chosen) {
    this.#save(this.#catalogue?.title ?? "", JSON.stringify(chosen));
    this.#build();
  }

  /** The actions that the player has changed. @returns {Record<number, string[]>} */
  #chosen() {
    try {
      const stored = Object.entries(JSON.parse(this.#load(this.#catalogue?.title ?? "")));
      return Object.fromEntries(stored.map(([key, codes]) => [key, codes.slice(0, SLOTS).map(String)]));
    } catch {
      return {};
    }
  }

  #build() {
    const chosen = this.#chosen();
    const actions = this.#catalogue ? defaults(this.#catalogue) : [];
    const taken = actions.flatMap(({ key }) => chosen[key] ?? []);
    this.actions = actions.map((action) => ({ ...action, codes: chosen[action.key] ?? action.codes.filter((code) => !taken.includes(code)) }));
  }
}
