import { keyName } from "./layout.js";

/** @import { Bindings } from "./bindings.js" */

/** @typedef {"confirm" | "pause" | "chat" | "mute" | "debug"} Command */

// By the letter on the key, because the page names them so.
/** @type {Record<string, Command>} */
export const COMMANDS = { enter: "confirm", p: "pause", escape: "pause", t: "chat", m: "mute", f3: "debug", "`": "debug" };

export class Keyboard {
  /** The key of each code that is down. @type {Map<string, number>} */
  #down = new Map();
  #bindings;
  #changed;

  /**
   * @param {Pick<Bindings, "keyOf">} bindings
   * @param {object} listener
   * @param {() => boolean} listener.active whether keys are for the game now
   * @param {() => void} listener.changed
   * @param {() => void} listener.lost the system has taken the keyboard
   * @param {(command: Command) => void} listener.command
   */
  constructor(bindings, { active, changed, lost, command }) {
    this.#bindings = bindings;
    this.#changed = changed;
    addEventListener("keydown", (event) => {
      if (!active() || event.ctrlKey || event.metaKey || event.altKey || forControl(event)) return;
      if (!this.press(event.code)) {
        const name = COMMANDS[keyName(event)];
        if (!name) return;
        if (!event.repeat) command(name);
      }
      event.preventDefault();
    });
    addEventListener("keyup", ({ code }) => this.lift(code));

    // No key-up comes while a menu or an input method has the keyboard, nor on macOS while Command is down.
    for (const type of ["contextmenu", "compositionstart", "dragstart"]) addEventListener(type, (event) => event.defaultPrevented || lost());
    for (const type of /** @type {const} */ (["keydown", "keyup"])) addEventListener(type, ({ key }) => key === "Meta" && lost());
  }

  get keys() {
    return [...this.#down.values()].reduce((keys, key) => keys | key, 0);
  }

  /** Whether a key does anything in the game. @param {string} code */
  knows(code) {
    return this.#bindings.keyOf(code) !== 0;
  }

  /** Returns whether the key does anything. @param {string} code */
  press(code) {
    if (!this.knows(code)) return false;
    this.#down.set(code, this.#bindings.keyOf(code));
    this.#changed();
    return true;
  }

  /** @param {string} code */
  lift(code) {
    if (this.#down.delete(code)) this.#changed();
  }

  release() {
    this.#down.clear();
  }
}

/** Whether a key belongs to the control that has the focus. @param {KeyboardEvent} event */
function forControl({ target, key }) {
  if (target instanceof HTMLInputElement) return target.type === "text" || key.startsWith("Arrow");
  if (target instanceof HTMLSelectElement) return key.startsWith("Arrow") || key === "Enter" || key === " ";
  // The top bar is there in flight, when Space must shoot wherever Tab has left the focus.
  return target instanceof HTMLButtonElement && (key === "Enter" || (key === " " && !target.closest("#top")));
}
