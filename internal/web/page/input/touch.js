import { Key } from "../net/protocol.js";
import { element } from "../ui/dom.js";
import { Thumbs } from "./thumbs.js";

/** @import { Buttons } from "./buttons.js" */

/** The stick has this much of the screen's width. */
const LEFT = 0.55;

/** The touch screen: a stick that appears under the left thumb, and a trigger under the right. */
export class Touch {
  #thumbs = new Thumbs();
  #stick = element("stick");
  #knob = element("knob");
  #fire = element("fire");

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

  get keys() {
    return this.#thumbs.keys;
  }

  release() {
    this.#thumbs = new Thumbs();
    this.#show();
  }

  #show() {
    const { stick, keys } = this.#thumbs;
    this.#stick.style.left = stick ? `${stick.x}px` : "";
    this.#stick.style.top = stick ? `${stick.y}px` : "";
    this.#knob.style.translate = stick ? `${stick.dx}px ${stick.dy}px` : "";
    this.#stick.classList.toggle("held", stick !== null);
    this.#fire.classList.toggle("held", (keys & Key.shoot) !== 0);
  }
}
