import { Key } from "../net/protocol.js";
import { element } from "../ui/dom.js";
import { stickKeys } from "./directions.js";

/** @import { Buttons } from "./buttons.js" */

// In CSS pixels.
const REACH = 36;
const DEAD_ZONE = 9;

/**
 * A stick that appears under the left thumb, and a trigger under the right. A
 * thumb on one of the game's buttons shoots too, since it cannot be on both.
 */
export class Touch {
  /** @type {{id: number, x: number, y: number} | null} */
  #thumb = null;
  #direction = 0;
  /** The keys that each pointer holds. @type {Map<number, number>} */
  #triggers = new Map();
  #stick = element("stick");
  #knob = element("knob");
  #fire = element("fire");

  /** @param {Buttons} buttons @param {() => void} changed */
  constructor(buttons, changed) {
    const area = element("touch");
    /** @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => void} handle */
    const on = (type, handle) =>
      area.addEventListener(type, (event) => {
        handle(event);
        this.#show();
        changed();
      });

    on("pointerdown", ({ pointerId, clientX, clientY, target }) => {
      const button = buttons.keyOf(target);
      if (button || clientX > innerWidth * 0.55 || this.#thumb) this.#triggers.set(pointerId, button | Key.shoot);
      else this.#thumb = { id: pointerId, x: clientX, y: clientY };
    });
    on("pointermove", (event) => this.#move(event));
    on("pointerup", ({ pointerId }) => this.#lift(pointerId));
    on("pointercancel", ({ pointerId }) => this.#lift(pointerId));
    area.addEventListener("contextmenu", (event) => event.preventDefault());

    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", ({ pointerType }) => document.body.classList.toggle("touch", pointerType !== "mouse"));
  }

  get keys() {
    return [...this.#triggers.values()].reduce((keys, key) => keys | key, this.#direction);
  }

  release() {
    this.#triggers.clear();
    if (this.#thumb) this.#lift(this.#thumb.id);
    this.#show();
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX, clientY }) {
    const thumb = this.#thumb;
    if (thumb?.id !== pointerId) return;
    // The stick follows a thumb that goes too far, so that turning back is always quick.
    const within = Math.min(1, REACH / Math.hypot(clientX - thumb.x, clientY - thumb.y));
    const dx = (clientX - thumb.x) * within;
    const dy = (clientY - thumb.y) * within;
    thumb.x = clientX - dx;
    thumb.y = clientY - dy;
    this.#direction = stickKeys(dx, dy, DEAD_ZONE);
    this.#knob.style.translate = `${dx}px ${dy}px`;
  }

  /** @param {number} id */
  #lift(id) {
    this.#triggers.delete(id);
    if (this.#thumb?.id !== id) return;
    this.#thumb = null;
    this.#direction = 0;
    this.#knob.style.translate = "";
  }

  #show() {
    this.#stick.style.left = this.#thumb ? `${this.#thumb.x}px` : "";
    this.#stick.style.top = this.#thumb ? `${this.#thumb.y}px` : "";
    this.#stick.classList.toggle("held", this.#thumb !== null);
    this.#fire.classList.toggle("held", this.#triggers.size > 0);
  }
}
