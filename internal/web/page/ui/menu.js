import { randomCode } from "./address.js";
import { element, field, onPress, show, write } from "./dom.js";
import { recall, remember } from "./settings.js";

/** @import { Failure } from "../net/failure.js" */

/** @typedef {{name: string, room: string, spectate: boolean}} Choice */

/** The screens outside a room: the menu, connecting, and what went wrong. */
export class Menu {
  #name = field("name");
  #code = field("code");
  #invited = "";

  /** @param {(choice: Choice) => void} join @param {() => void} cancel */
  constructor(join, cancel) {
    /** @param {string} room @param {boolean} spectate */
    const choose = (room, spectate) => {
      const name = this.#name.value.trim();
      remember("name", name);
      join({ name, room, spectate });
    };
    /** @param {string} id @param {() => void} action */
    const onSubmit = (id, action) =>
      element(id).addEventListener("submit", (event) => {
        event.preventDefault();
        action();
      });

    this.#name.value = recall("name");
    onSubmit("play-form", () => choose(this.#invited, false));
    onSubmit("code-form", () => choose(this.#code.value.trim(), false));
    onPress(element("private"), () => choose(randomCode(), false));
    onPress(element("watch"), () => choose(this.#code.value.trim() || this.#invited, true));
    onPress(element("cancel"), cancel);
    onPress(element("back"), cancel);
  }

  /** @param {string} invited the room of a shared link, if any */
  open(invited) {
    this.#invited = invited;
    write(element("play"), invited ? `Join room ${invited}` : "Quick play");
    this.#screen("menu");
    if (!document.body.classList.contains("touch")) this.#name.focus();
  }

  connecting() {
    this.#screen("connecting");
  }

  close() {
    this.#screen("room");
  }

  /** @param {Failure} failure @param {Choice} choice that failed @param {(choice: Choice) => void} join */
  fail(failure, choice, join) {
    write(element("failure-title"), failure.title);
    write(element("failure-text"), failure.message);
    show(element("retry"), !["insecure", "unsupported", "bad-name", "bad-room"].includes(failure.code));
    show(element("watch-instead"), failure.code === "room-full" && !choice.spectate);
    element("retry").onclick = () => join(choice);
    element("watch-instead").onclick = () => join({ ...choice, spectate: true });
    this.#screen("failure");
  }

  /** @param {string} shown */
  #screen(shown) {
    for (const id of ["menu", "connecting", "failure", "room"]) show(element(id), id === shown);
  }
}
