import { Key } from "../net/protocol.js";
import { BINDINGS } from "./buttons.js";
import { stickKeys } from "./directions.js";

// Buttons of the standard layout: the face buttons and right shoulders shoot,
// but for those that a game gives a meaning of its own.
const BUTTONS = [
  [12, Key.up], [13, Key.down], [14, Key.left], [15, Key.right],
  ...[0, 1, 2, 3, 5, 7].map((button) => [button, Key.shoot]),
];
const START = 9;
const DEAD_ZONE = 0.35;

/** An axis is a stick's once it has stayed in the middle for this many readings. A pedal only passes through. */
const SETTLE = 12;

/** @typedef {{index: number, id: string, mapping: string, axes: readonly number[], buttons: readonly {pressed: boolean}[]}} Pad */

/**
 * One pad. Pedals, throttles and switches are gamepads too, and rest at an end.
 * So what is off centre when the pad is first seen counts only once it has come back.
 */
class Device {
  /** The readings in the middle that each axis still needs. @type {number[]} */
  #unsettled;
  #stuck;

  /** @param {Pad} pad */
  constructor({ id, mapping, axes, buttons }) {
    this.id = id;
    this.#unsettled = axes.map((value) => (Math.abs(value) < DEAD_ZONE ? 0 : SETTLE));
    // A browser shows a pad at its first press, which on a standard one is meant.
    this.#stuck = buttons.map(({ pressed }) => pressed && mapping !== "standard");
  }

  /** @param {Pad} pad */
  read({ axes, buttons }) {
    this.#unsettled = this.#unsettled.map((left, i) => left && (Math.abs(axes[i]) < DEAD_ZONE ? left - 1 : SETTLE));
    this.#stuck = buttons.map(({ pressed }, i) => pressed && this.#stuck[i]);
    return {
      axes: axes.map((value, i) => (this.#unsettled[i] ? 0 : value)),
      pressed: buttons.map(({ pressed }, i) => pressed && !this.#stuck[i]),
    };
  }
}

export class Gamepads {
  /** By the pad's index. @type {Device[]} */
  #devices = [];

  /**
   * What all the pads hold together. Call it each frame.
   * @param {(Pad | null)[]} pads @param {number} declared the keys of the game's own buttons
   */
  read(pads, declared) {
    const own = BINDINGS.filter(({ key }) => key & declared).flatMap(({ key, pad }) => pad.map((button) => [button, key]));
    const meanings = new Map([...BUTTONS, ...own].map(([button, key]) => [button, key]));
    let keys = 0;
    let start = false;
    for (const pad of pads) {
      if (!pad) continue;
      if (this.#devices[pad.index]?.id !== pad.id) this.#devices[pad.index] = new Device(pad);
      const { axes, pressed } = this.#devices[pad.index].read(pad);
      keys |= stickKeys(axes[0] ?? 0, axes[1] ?? 0, DEAD_ZONE);
      for (const [button, key] of meanings) {
        if (pressed[button]) keys |= key;
      }
      if (pressed[START]) start = true;
    }
    return { keys, start };
  }
}
