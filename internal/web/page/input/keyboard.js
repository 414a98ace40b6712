import { Key } from "../net/protocol.js";
import { BINDINGS } from "./buttons.js";
import { keyName } from "./layout.js";

/** @typedef {"confirm" | "pause" | "chat" | "mute" | "debug"} Command */

// By physical key, so that WASD is in the same place on every layout.
/** @type {Record<string, number>} */
const KEYS = {
  ArrowUp: Key.up, ArrowDown: Key.down, ArrowLeft: Key.left, ArrowRight: Key.right,
  KeyW: Key.up, KeyS: Key.down, KeyA: Key.left, KeyD: Key.right, Space: Key.shoot,
};

// By the letter on the key, because the page names them so.
/** @type {Record<string, Command>} */
const COMMANDS = { enter: "confirm", p: "pause", escape: "pause", t: "chat", m: "mute", f3: "debug", "`": "debug" };

export class Keyboard {
  /** The key of each code that is down. @type {Map<string, number>} */
  #down = new Map();

  /**
   * @param {() => boolean} active whether keys are for the game now
   * @param {() => number} declared the keys of the game's own buttons
   * @param {() => void} changed
   * @param {(command: Command) => void} command
   */
  constructor(active, declared, changed, command) {
    addEventListener("keydown", (event) => {
      if (!active() || event.ctrlKey || event.metaKey || event.altKey || forControl(event)) return;
      const name = COMMANDS[keyName(event)];
      const key = KEYS[event.code] ?? BINDINGS.find((button) => button.key & declared() && button.codes.includes(event.code))?.key;
      if (key) {
        this.#down.set(event.code, key);
        changed();
      } else if (!name) {
        return;
      } else if (!event.repeat) {
        command(name);
      }
      event.preventDefault();
    });
    addEventListener("keyup", (event) => {
      if (this.#down.delete(event.code)) changed();
    });

    // No key-up comes while a menu or an input method has the keyboard, nor on macOS while Command is down.
    const swallowed = () => {
      this.release();
      changed();
    };
    for (const type of ["contextmenu", "compositionstart", "dragstart"]) addEventListener(type, swallowed);
    for (const type of /** @type {const} */ (["keydown", "keyup"])) addEventListener(type, ({ key }) => key === "Meta" && swallowed());
  }

  get keys() {
    return [...this.#down.values()].reduce((keys, key) => keys | key, 0);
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
