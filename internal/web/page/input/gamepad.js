import { Key } from "../net/protocol.js";
import { stickKeys, tiltOf } from "./directions.js";

/** @import { Hands } from "./controls.js" */

// Buttons of the standard layout: the face buttons and right shoulders shoot,
// but for those that a game gives a meaning of its own.
const BUTTONS = [
  [12, Key.up], [13, Key.down], [14, Key.left], [15, Key.right],
  ...[0, 1, 2, 3, 5, 7].map((button) => [button, Key.shoot]),
];
const OWN_BUTTONS = [[1, Key.button1], [6, Key.button1], [2, Key.button2], [3, Key.button3], [4, Key.button4]];
const START = 9;
const DEAD_ZONE = 0.35;
/** An analog stick moves the ship from this tilt, and at full speed from the second, which a worn one still reaches. */
const [SLIGHT, FULL] = [0.2, 0.95];
/** The right stick aims outside the dead zone, and from this tilt also fires. */
const FIRES = 0.6;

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
   * @param {{analog?: boolean, aim?: boolean}} [controls]
   * @returns {Hands & {start: boolean}}
   */
  read(pads, declared, controls = {}) {
    const own = OWN_BUTTONS.filter(([, key]) => key & declared);
    const meanings = new Map([...BUTTONS, ...own].map(([button, key]) => [button, key]));
    let keys = 0;
    let start = false;
    let move = null;
    let aim = null;
    for (const pad of pads) {
      if (!pad) continue;
      if (this.#devices[pad.index]?.id !== pad.id) this.#devices[pad.index] = new Device(pad);
      const { axes, pressed } = this.#devices[pad.index].read(pad);
      const [x = 0, y = 0, aimX = 0, aimY = 0] = axes;
      if (controls.analog) move ??= tiltOf(x, y, SLIGHT, FULL);
      else keys |= stickKeys(x, y, DEAD_ZONE);
      if (controls.aim) aim ??= tiltOf(aimX, aimY, DEAD_ZONE, FULL);
      if (controls.aim && Math.hypot(aimX, aimY) >= FIRES) keys |= Key.shoot;
      for (const [button, key] of meanings) {
        if (pressed[button]) keys |= key;
      }
      if (pressed[START]) start = true;
    }
    return { keys, move, aim, start };
  }
}
