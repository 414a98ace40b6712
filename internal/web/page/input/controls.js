import { Buttons } from "./buttons.js";
import { turnKeys } from "./directions.js";
import { Gamepads } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { Touch } from "./touch.js";

/** @import { Button } from "../net/catalogue.js" */
/** @import { Command } from "./keyboard.js" */

/**
 * @typedef {object} Listener
 * @property {() => boolean} active whether there is a room to control
 * @property {() => boolean} turned whether the field is drawn upright
 * @property {() => readonly Button[] | undefined} buttons the game's own
 * @property {(keys: number) => void} keys
 * @property {(command: Command | "start") => void} command
 */

/** Keyboard, gamepad and touch as one set of keys. */
export class Controls {
  #listener;
  #buttons = new Buttons();
  #keyboard;
  #touch;
  #gamepads = new Gamepads();
  #pad = { keys: 0, start: false };

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#keyboard = new Keyboard(listener.active, () => this.#buttons.keys, () => this.#report(), listener.command);
    this.#touch = new Touch(this.#buttons, () => this.#report());

    // A key that goes up while the page is not looking would stay held.
    addEventListener("blur", () => this.release());
    document.addEventListener("visibilitychange", () => this.release());
  }

  /** Reads the gamepads, which send no events. Call it each frame. */
  poll() {
    this.#buttons.update(this.#listener.buttons());
    const pad = this.#gamepads.read(document.hasFocus() ? (navigator.getGamepads?.() ?? []) : [], this.#buttons.keys);
    if (pad.start && !this.#pad.start) this.#listener.command("start");
    this.#pad = pad;
    this.#report();
  }

  release() {
    this.#keyboard.release();
    this.#touch.release();
    this.#pad.keys = 0;
    this.#report();
  }

  #report() {
    const keys = this.#keyboard.keys | this.#touch.keys | this.#pad.keys;
    this.#buttons.light(keys);
    this.#listener.keys(this.#listener.turned() ? turnKeys(keys) : keys);
  }
}
