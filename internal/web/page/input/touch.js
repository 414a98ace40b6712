import { Key } from "../net/protocol.js";
import { element } from "../ui/dom.js";
import { stickKeys } from "./directions.js";

// In CSS pixels.
const REACH = 36;
const DEAD_ZONE = 9;

/** A stick that appears under the left thumb, and a trigger under the right. */
export class Touch {
  /** @type {{id: number, x: number, y: number} | null} */
  #thumb = null;
  #direction = 0;
  /** @type {Set<number>} */
  #triggers = new Set();
  #stick = element("stick");
  #knob = element("knob");
  #fire = element("fire");

  /** @param {() => void} changed */
  constructor(changed) {
    const area = element("touch");
    /** @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => void} handle */
    const on = (type, handle) =>
      area.addEventListener(type, (event) => {
        handle(event);
        this.#show();
        changed();
      });

    on("pointerdown", ({ pointerId, clientX, clientY }) => {
      if (clientX > innerWidth * 0.55 || this.#thumb) this.#triggers.add(pointerId);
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
    return this.#direction | (this.#triggers.size > 0 ? Key.shoot : 0);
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
