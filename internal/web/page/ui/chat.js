import { element, field, make, show } from "./dom.js";

const MAX_LINES = 8;

export class Chat {
  #log = element("chat-log");
  #form = element("chat-form");
  #input = field("chat-input");

  /** @param {(text: string) => void} say */
  constructor(say) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      // The server ends a connection that sends a control character, and pasted text may hold one.
      const text = this.#input.value.replace(/\p{Cc}/gu, " ").trim();
      if (text) say(text);
      this.#input.value = "";
      this.#input.blur();
    });
    this.#input.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#input.blur();
    });
    this.#input.addEventListener("blur", () => show(this.#form, false));
  }

  open() {
    show(this.#form, true);
    this.#input.focus();
  }

  clear() {
    this.#log.replaceChildren();
  }

  /** @param {string} name @param {string} colour @param {string} text */
  said(name, colour, text) {
    const who = make("bdi", "name", name);
    who.style.color = colour;
    this.#add(make("li", "", who, " ", make("bdi", "text", text)));
  }

  /** A line from the server or the page. @param {string} text */
  notice(text) {
    this.#add(make("li", "notice", text));
  }

  /** @param {HTMLElement} line */
  #add(line) {
    this.#log.append(line);
    if (this.#log.children.length > MAX_LINES) this.#log.firstElementChild?.remove();
  }
}
