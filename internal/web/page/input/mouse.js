/** @import { Point } from "../play/prediction.js" */
/** @import { Keyboard } from "./keyboard.js" */

/** By MouseEvent.button, with each one's bit in MouseEvent.buttons. */
export const MOUSE_BUTTONS = [{ code: "MouseLeft", bit: 1 }, { code: "MouseMiddle", bit: 4 }, { code: "MouseRight", bit: 2 }];

/** What a press belongs to, rather than to the game. */
const CONTROLS = "button, input, select, a, dialog, .screen, #debug, #problem";

/** The mouse: it points, and its buttons are keys. */
export class Mouse {
  /** Where it is, in CSS pixels. It is null until the mouse moves. @type {Point | null} */
  at = null;

  /** @param {() => boolean} active @param {Keyboard} keyboard @param {() => void} changed */
  constructor(active, keyboard, changed) {
    let touched = false; // a tap is told as a mouse's press too
    /** @param {PointerEvent} event */
    const point = ({ pointerType, clientX: x, clientY: y, buttons }) => {
      touched = pointerType !== "mouse";
      if (touched) return;
      this.at = { x, y };
      // No mouse-up comes for a button that is let go over another window.
      for (const { code, bit } of MOUSE_BUTTONS) if (!(buttons & bit)) keyboard.lift(code);
      changed();
    };
    const onField = (/** @type {Event} */ { target }) => active() && !(target instanceof Element && target.closest(CONTROLS));
    addEventListener("pointerdown", point);
    addEventListener("pointermove", point);
    addEventListener("mousedown", (event) => {
      if (touched || !onField(event) || !keyboard.press(MOUSE_BUTTONS[event.button]?.code ?? "")) return;
      event.preventDefault(); // or a drag would select text
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      window.focus();
    });
    addEventListener("mouseup", ({ button }) => keyboard.lift(MOUSE_BUTTONS[button]?.code ?? ""));
    document.addEventListener("contextmenu", (event) => {
      if (onField(event) && (keyboard.knows("MouseLeft") || keyboard.knows("MouseRight"))) event.preventDefault();
    });
  }
}
