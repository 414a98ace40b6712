import { element, onPress, show, write } from "./dom.js";

/** @import { Message } from "../net/messages.js" */

/** The keys of the tools, in the order of their numbers. */
const CODES = ["Digit1", "Digit2", "Digit3", "Digit4"];

/** A developer's keys, and the problem with their game. It shows only under `sortie dev`. */
export class Workbench {
  #bar = element("workbench");
  #buttons = [...this.#bar.querySelectorAll("button")];
  /** @type {((tool: number) => void) | null} */
  #use = null;

  constructor() {
    const problem = element("problem");
    new ResizeObserver(() => element("room").style.setProperty("--problem-height", `${problem.offsetHeight}px`)).observe(problem);
    this.#buttons.forEach((button, tool) => onPress(button, () => this.#use?.(tool)));
    addEventListener("keydown", (event) => {
      const tool = CODES.indexOf(event.code);
      const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
      if (tool < 0 || typing || event.ctrlKey || event.metaKey || event.altKey || (event.repeat && tool > 0)) return;
      this.#use?.(tool);
    });
  }

  /** @param {Extract<Message, {type: "workbench"}>} state @param {(tool: number) => void} use */
  update(state, use) {
    const [, slow, , back] = this.#buttons;
    this.#use = use;
    slow.setAttribute("aria-pressed", String(state.slow));
    back.disabled = !state.marked;
    write(element("problem"), state.problem);
    show(element("problem"), state.problem !== "");
    show(this.#bar, true);
  }

  close() {
    this.#use = null;
    show(this.#bar, false);
    show(element("problem"), false);
  }
}
