import { Key } from "../net/protocol.js";
import { element } from "../ui/dom.js";
import { Thumbs } from "./thumbs.js";

/** @import { Buttons } from "./buttons.js" */
/** @import { Stick } from "./thumbs.js" */

/** The stick has this much of the screen's width. */
const LEFT = 0.55;

/** The touch screen: a stick that appears under the left thumb, and a trigger or a second stick under the right. */
export class Touch {
  #thumbs = new Thumbs();

  /** @param {Buttons} buttons @param {() => void} changed */
  constructor(buttons, changed) {
    const area = element("touch");
    /** @param {PointerEvent} event */
    const put = ({ pointerId, pointerType, clientX: x, clientY: y, buttons: pressed }) => {
      if (pointerType === "mouse" || !pressed) return;
      // Not the event's target, which stays whatever the thumb first touched: a card that has since gone, say.
      const under = document.elementFromPoint(x, y);
      if (!this.#thumbs.has(pointerId) && !area.contains(under)) return;
      this.#thumbs.put(pointerId, { x, y, left: x <= innerWidth * LEFT, button: buttons.keyOf(under) });
      this.#show();
      changed();
    };
    /** @param {PointerEvent} event */
    const lift = ({ pointerId }) => {
      this.#thumbs.lift(pointerId);
      this.#show();
      changed();
    };
    addEventListener("pointerdown", put);
    addEventListener("pointermove", put);
    addEventListener("pointerup", lift);
    addEventListener("pointercancel", lift);
    area.addEventListener("contextmenu", (event) => event.preventDefault());

    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", ({ pointerType }) => document.body.classList.toggle("touch", pointerType !== "mouse"));
  }

  get held() {
    return this.#thumbs.held;
  }

  /** @param {Thumbs["controls"]} controls */
  use(controls) {
    this.#thumbs.controls = controls;
  }

  release() {
    this.#thumbs.release();
    this.#show();
  }

  #show() {
    showStick(element("stick"), element("knob"), this.#thumbs.stick);
    showStick(element("aim"), element("aim-knob"), this.#thumbs.aimStick);
    element("fire").classList.toggle("held", (this.held.keys & Key.shoot) !== 0);
  }
}

/** @param {HTMLElement} ring @param {HTMLElement} knob @param {Stick | null} stick */
function showStick(ring, knob, stick) {
  ring.style.left = stick ? `${stick.x}px` : "";
  ring.style.top = stick ? `${stick.y}px` : "";
  knob.style.translate = stick ? `${stick.dx}px ${stick.dy}px` : "";
  ring.classList.toggle("held", stick !== null);
}
