import { SLOTS } from "../input/bindings.js";
import { COMMANDS } from "../input/keyboard.js";
import { keyLabel, keyName } from "../input/layout.js";
import { MOUSE_BUTTONS } from "../input/mouse.js";
import { element, make, onPress, write } from "./dom.js";

/** @import { Action, Bindings } from "../input/bindings.js" */

const CHOOSE = "Choose a key to change it.";
/** The browser has shortcuts on these, which a game's keys would set off. */
const RESERVED = /^(Tab|Control|Alt|Meta|OS|CapsLock|ContextMenu|F\d|$)/;

/** The dialog in which a player chooses their keys. */
export class Rebinding {
  #dialog = /** @type {HTMLDialogElement} */ (element("rebinding"));
  #bindings;
  /** The slot that waits for a key. @type {{key: number, slot: number} | null} */
  #waiting = null;

  /** @param {Bindings} bindings */
  constructor(bindings) {
    this.#bindings = bindings;
    this.#dialog.addEventListener("keydown", (event) => {
      event.stopPropagation(); // no key is for the game now
      if (this.#waiting) this.#hear(event);
    });
    this.#dialog.addEventListener("contextmenu", (event) => event.preventDefault());
    // A dialog hands the focus back to its button, where Enter would open it again.
    this.#dialog.addEventListener("close", () => element("keys").blur());
    onPress(element("keys-done"), () => this.close());
    onPress(element("keys-reset"), () => {
      bindings.reset();
      this.#show(null, "The keys are the game's own again.");
    });
  }

  get open() {
    return this.#dialog.open;
  }

  show() {
    this.#show(null, CHOOSE);
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  /** @param {KeyboardEvent} event */
  #hear(event) {
    event.preventDefault();
    if (event.repeat) return;
    if (event.key === "Escape") this.#show(null, CHOOSE);
    else if (event.key === "Backspace") this.#bind("");
    else if (COMMANDS[keyName(event)] || RESERVED.test(event.code)) write(element("keys-note"), "The page or the browser needs that key. Press another.");
    else this.#bind(event.code);
  }

  /** @param {string} code */
  #bind(code) {
    if (!this.#waiting) return;
    this.#bindings.bind(this.#waiting.key, this.#waiting.slot, code);
    const bare = this.#bindings.actions.find(({ codes }) => codes.length === 0);
    this.#show(null, bare ? `${bare.label} has no key.` : CHOOSE);
  }

  /** @param {{key: number, slot: number} | null} waiting @param {string} note */
  #show(waiting, note) {
    const focus = waiting ?? this.#waiting;
    this.#waiting = waiting;
    write(element("keys-note"), note);
    element("keys-rows").replaceChildren(...this.#bindings.actions.map((action) =>
      make("li", "", make("span", "", action.label), ...Array.from({ length: SLOTS }, (_, slot) => this.#slot(action, slot)))));
    if (focus) element(`key-${focus.key}-${focus.slot}`).focus();
  }

  /** @param {Action} action @param {number} slot */
  #slot({ key, label, codes }, slot) {
    const waits = this.#waiting?.key === key && this.#waiting.slot === slot;
    const name = keyLabel(codes[slot] ?? "");
    const button = make("button", waits ? "primary" : "", waits ? "…" : name);
    button.id = `key-${key}-${slot}`;
    button.setAttribute("aria-label", `${label}: ${name || "no key"}`);
    // The release of a key that was just chosen must not press the button again.
    button.addEventListener("keyup", (event) => event.preventDefault());
    const ask = () => this.#show({ key, slot }, `Press a key for ${label}, or click here again with a mouse button. Backspace removes it.`);
    button.addEventListener("keydown", (event) => {
      if (waits || event.repeat || ![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      ask();
    });
    for (const type of /** @type {const} */ (["click", "auxclick"])) {
      button.addEventListener(type, (event) => (waits ? this.#bind(MOUSE_BUTTONS[event.button]?.code ?? codes[slot] ?? "") : ask()));
    }
    return button;
  }
}
