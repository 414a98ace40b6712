import { Key } from "../net/protocol.js";
import { Buttons } from "./buttons.js";
import { AIM_SHIFT, aimOf, DIRECTIONS, moveOf, stickKeys, wayOf } from "./directions.js";
import { Gamepads } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { Touch } from "./touch.js";

/** @import { Viewport } from "../draw/viewport.js" */
/** @import { Catalogue } from "../net/catalogue.js" */
/** @import { Figure } from "../play/figure.js" */
/** @import { Input } from "../play/inputlog.js" */
/** @import { Point } from "../play/prediction.js" */
/** @import { Bindings } from "./bindings.js" */
/** @import { Command } from "./keyboard.js" */

/** What a device holds, in the screen's directions. A stick at rest is null. @typedef {{keys: number, move: Point | null, aim: Point | null}} Hands */

/**
 * @typedef {object} Listener
 * @property {() => boolean} active whether there is a room to control
 * @property {() => Viewport} view
 * @property {() => Catalogue | null} catalogue
 * @property {() => Figure | undefined} ship the player's, as it is drawn
 * @property {(input: Input) => void} hold
 * @property {() => void} interrupt says that all is let go, though the player did not mean it
 * @property {(command: Command | "start") => void} command
 */

const IDLE = Object.freeze({ keys: 0, move: null, aim: null, start: false });
/** A mouse within this many CSS pixels of the ship's centre points nowhere. */
const ON_THE_SHIP = 4;

/** Keyboard, mouse, gamepad and touch as one input. */
export class Controls {
  #listener;
  #bindings;
  #buttons = new Buttons();
  #keyboard;
  #mouse;
  #touch;
  #gamepads = new Gamepads();
  /** @type {Hands & {start: boolean}} */
  #pad = IDLE;
  /** @type {Partial<Catalogue["controls"]>} */
  #controls = {};
  #aim = 0;

  /** @param {Bindings} bindings @param {Listener} listener */
  constructor(bindings, listener) {
    this.#bindings = bindings;
    this.#listener = listener;
    const changed = () => this.#report();
    this.#keyboard = new Keyboard(bindings, { active: listener.active, changed, lost: () => this.release(), command: listener.command });
    this.#mouse = new Mouse(listener.active, this.#keyboard, changed);
    this.#touch = new Touch(this.#buttons, changed);

    // A key that goes up while the page is not looking would stay held.
    addEventListener("blur", () => this.release());
    document.addEventListener("visibilitychange", () => this.release());
  }

  #configure() {
    const catalogue = this.#listener.catalogue();
    this.#controls = catalogue?.controls ?? {};
    this.#bindings.use(catalogue);
    this.#buttons.update(this.#bindings.actions, this.#controls);
    this.#touch.use(this.#controls);
  }

  /** Reads the gamepads, which send no events, and aims anew from a ship that has moved. Call it each frame. */
  poll() {
    this.#configure();
    const pad = this.#gamepads.read(document.hasFocus() ? (navigator.getGamepads?.() ?? []) : [], this.#buttons.keys, this.#controls);
    if (pad.start && !this.#pad.start) this.#listener.command("start");
    this.#pad = pad;
    this.#report();
  }

  release() {
    this.#keyboard.release();
    this.#touch.release();
    this.#pad = { ...IDLE, start: this.#pad.start };
    this.#listener.interrupt();
    this.#report();
  }

  #report() {
    const [view, touch, pad] = [this.#listener.view(), this.#touch.held, this.#pad];
    const all = this.#keyboard.keys | touch.keys | pad.keys;
    this.#buttons.light(all);

    // Left and up are the ship's own if it turns, and otherwise the screen's, which may be turned against the field.
    const onField = (/** @type {Point} */ way) => (this.#controls.turn ? way : view.direction(way.x, way.y));
    const keyed = wayOf(all);
    const way = keyed && onField(keyed);
    const arrows = wayOf(all >> AIM_SHIFT);
    const keys = (all & ((1 << AIM_SHIFT) - 1) & ~DIRECTIONS) | (way ? stickKeys(way.x, way.y, 0) : 0) | (arrows ? Key.shoot : 0);

    const stick = touch.aim ?? pad.aim ?? arrows;
    if (stick) this.#mouse.at = null; // it takes the aim back by moving
    const aim = this.#controls.aim ? (stick ?? this.#towardsMouse(view)) : null;
    if (aim) this.#aim = aimOf(view.direction(aim.x, aim.y));
    else if (this.#controls.turn || !this.#controls.aim) this.#aim = 0;
    this.#listener.hold({ keys, ...moveOf(onField(touch.move ?? pad.move ?? { x: 0, y: 0 })), aim: this.#aim });
  }

  /** @param {Viewport} view */
  #towardsMouse(view) {
    const [ship, mouse] = [this.#listener.ship(), this.#mouse.at];
    if (!ship || !mouse) return null;
    const centre = view.toScreen(ship.x + ship.width / 2, ship.y + ship.height / 2);
    const [x, y] = [mouse.x - centre.x, mouse.y - centre.y];
    return Math.hypot(x, y) > ON_THE_SHIP ? { x, y } : null;
  }
}
