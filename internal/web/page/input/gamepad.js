import { Key } from "../net/protocol.js";
import { BINDINGS } from "./buttons.js";
import { stickKeys } from "./directions.js";

// Buttons of the standard layout: the face buttons and right shoulders shoot,
// but for those that a game gives a meaning of its own.
const BUTTONS = [
  [12, Key.up], [13, Key.down], [14, Key.left], [15, Key.right],
  ...[0, 1, 2, 3, 5, 7].map((button) => [button, Key.shoot]),
];
const START = 9;
const DEAD_ZONE = 0.35;

/**
 * What all the pads hold together.
 * @param {({axes: readonly number[], buttons: readonly {pressed: boolean}[]} | null)[]} pads
 * @param {number} declared the keys of the game's own buttons
 */
export function readPads(pads, declared) {
  const own = BINDINGS.filter(({ key }) => key & declared).flatMap(({ key, pad }) => pad.map((button) => [button, key]));
  const meanings = new Map([...BUTTONS, ...own].map(([button, key]) => [button, key]));
  let keys = 0;
  let start = false;
  for (const pad of pads) {
    if (!pad) continue;
    keys |= stickKeys(pad.axes[0] ?? 0, pad.axes[1] ?? 0, DEAD_ZONE);
    for (const [button, key] of meanings) {
      if (pad.buttons[button]?.pressed) keys |= key;
    }
    if (pad.buttons[START]?.pressed) start = true;
  }
  return { keys, start };
}
