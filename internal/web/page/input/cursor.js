/** @typedef {{x: number, y: number}} Move */

/** @type {Record<string, Move>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };
/** The d-pad's buttons in the standard layout. */
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];

/** How far a stick is pushed to count as a press. */
const TILT = 0.7;

/** The presses that move through a list of answers: arrow keys, the d-pad and the left stick. Digits name one. */
export class Cursor {
  #move;
  #held = { x: 0, y: 0 };

  /** @param {(move: Move) => void} move @param {(index: number) => boolean} name says whether the digit had a use */
  constructor(move, name) {
    this.#move = move;
    // Before other listeners, since under `sortie dev` the digits are also tools.
    addEventListener("keydown", (event) => {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
      const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
      if (event.code in ARROWS) move(ARROWS[event.code]);
      else if (digit && name(Number(digit[1]) - 1)) event.stopImmediatePropagation();
    }, { capture: true });
  }

  /** Reads the gamepads. Call it each frame. */
  poll() {
    const pads = document.hasFocus() ? (navigator.getGamepads?.() ?? []) : [];
    const held = { x: 0, y: 0 };
    for (const pad of pads) {
      if (pad?.mapping !== "standard") continue;
      /** @param {number} axis @param {number} less @param {number} more */
      const way = (axis, less, more) => Number(pad.buttons[more]?.pressed || pad.axes[axis] > TILT) - Number(pad.buttons[less]?.pressed || pad.axes[axis] < -TILT);
      held.x ||= way(0, LEFT, RIGHT);
      held.y ||= way(1, UP, DOWN);
    }
    const [x, y] = [held.x === this.#held.x ? 0 : held.x, held.y === this.#held.y ? 0 : held.y];
    this.#held = held;
    if (x || y) this.#move({ x, y });
  }
}
