// What the browser remembers. Storage may be switched off or full.

import { site } from "../site.js";

/** @typedef {"name" | "skin" | "muted" | "seat" | "token" | "watcher" | "playback" | "reloaded" | "scores" | `keys.${string}`} Setting */

const PREFIX = site ? `sortie.${site.id}.` : "sortie.";

/** What a reload must keep is one tab's, so that two tabs can be two players. */
const OF_THE_TAB = ["seat", "token", "watcher", "playback", "reloaded"];

/** @param {Setting} name */
const storage = (name) => (OF_THE_TAB.includes(name) ? sessionStorage : localStorage);

/** What storage would not take, which lasts until the page is closed. @type {Map<Setting, string>} */
const unsaved = new Map();

/** @param {Setting} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? storage(name).getItem(PREFIX + name) ?? "";
  } catch {
    return "";
  }
}

/** Returns whether the value will outlast the page. @param {Setting} name @param {string} value */
export function remember(name, value) {
  try {
    storage(name).setItem(PREFIX + name, value);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  return !unsaved.has(name);
}

/** @typedef {{room: string, resume: string, choice: import("./menu.js").Choice}} HeldSeat a seat, and what was asked for to get it */

/** The seat that this tab had before it was reloaded. @returns {HeldSeat | null} */
export function recallSeat() {
  try {
    return JSON.parse(recall("seat"));
  } catch {
    return null;
  }
}

/** @param {HeldSeat | null} seat */
export const rememberSeat = (seat) => remember("seat", JSON.stringify(seat));
