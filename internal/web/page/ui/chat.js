import { element, field, make, rebuild, show, typed } from "./dom.js";

/** How many lines the open chat can scroll back through. */
const MAX_LINES = 100;

export class Chat {
  #log = element("chat-log");
  #form = element("chat-form");
  #input = field("chat-input");

  /** @param {(text: string) => boolean} say returns whether it will be sent */
  constructor(say) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = typed(this.#input);
      if (text && !say(text)) return this.notice("Not sent: too much is waiting for the server.");
      this.#input.value = "";
      this.#input.blur();
    });
    this.#input.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#input.blur();
    });
    this.#input.addEventListener("blur", () => show(this.#form, false));
    this.#log.addEventListener("mousedown", (event) => event.preventDefault()); // scrolling must not close it
  }

  open() {
    show(this.#form, true);
    this.#input.focus();
    this.#log.scrollTop = this.#log.scrollHeight;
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

  /** A line from the server or the page. Each part keeps its own direction. @param {string[]} parts */
  notice(...parts) {
    this.#add(make("li", "notice", ...parts.flatMap((part) => [make("bdi", "", part), " "])));
  }

  /** Shows the player's lines that the server has not taken yet. @param {string[]} lines */
  waiting(lines) {
    rebuild(element("chat-waiting"), lines, () => lines.map((line) => make("li", "notice", "Sending: ", make("bdi", "text", line))));
  }

  /** @param {HTMLElement} line */
  #add(line) {
    this.#log.append(line);
    if (this.#log.children.length > MAX_LINES) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
