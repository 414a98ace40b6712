// Gives the server's messages names and types. Trailing elements and unknown
// messages are passed over, so that the protocol can grow.

import { readCatalogue } from "./catalogue.js";
import { decode, Malformed } from "./msgpack.js";

/** @typedef {NonNullable<ReturnType<typeof parse>>} Message */
/** @typedef {Extract<Message, {type: "welcome"}>} Welcome */
/** @typedef {Extract<Message, {type: "room"}>} Room */
/** @typedef {Extract<Message, {type: "state"}>} State */
/** @typedef {Extract<Message, {type: "snapshot"}>} Snapshot */
/** @typedef {ReturnType<typeof loadout>} Loadout */
/** @typedef {ReturnType<typeof flight>} Flight */
/** @typedef {ReturnType<typeof helm>} Helm */
/** @typedef {ReturnType<typeof seat>} Seat */
/** @typedef {ReturnType<typeof event>} WireEvent */

/** Reads the elements of an array in order. One that is left out is 0, empty or nil. */
class Elements {
  #items;
  #at = 0;

  /** @param {unknown} items */
  constructor(items) {
    if (!Array.isArray(items)) throw new Malformed("expected an array");
    this.#items = items;
  }

  /** @template T @param {T} absent @returns {T} */
  #next(absent) {
    const item = this.#items[this.#at++] ?? absent;
    if (typeof item !== typeof absent) throw new Malformed(`element ${this.#at - 1} is not a ${typeof absent}`);
    return item;
  }

  int() { return this.#next(/** @type {number} */ (0)); }
  text() { return this.#next(/** @type {string} */ ("")); }
  bool() { return this.#next(/** @type {boolean} */ (false)); }
  any() { return this.#items[this.#at++]; }
  array() { return new Elements(this.#next([])); }

  /** @template T @param {(e: Elements) => T} read @returns {T | null} */
  optional(read) {
    if ((this.#items[this.#at] ?? null) !== null) return read(this);
    this.#at++;
    return null;
  }

  /** @template T @param {(e: Elements) => T} read */
  list(read) {
    const list = this.array();
    return list.#items.map(() => read(list));
  }

  ints() { return this.list((e) => e.int()); }

  /** @template T @param {(e: Elements) => T} read */
  arrays(read) { return this.list((e) => read(e.array())); }
}

/** @param {Elements} e */
const point = (e) => ({ x: e.int(), y: e.int() });

/** @param {Elements} e */
const loadout = (e) => ({ speed: e.int(), weapon: e.int(), level: e.int() });

/** @param {Elements} e */
const flight = (e) => ({
  turn: e.int(), velocity: point(e), dashWait: e.int(), dashHeld: e.int() !== 0, dashLeft: e.int(), dashVelocity: point(e),
});

/** @param {Elements} e */
const helm = (e) => ({
  now: loadout(e), reload: e.int(), charge: e.int(), protection: e.int(), flight: flight(e),
  coming: Array.from({ length: 4 }, () => ({ due: e.int(), loadout: loadout(e) })).filter(({ due }) => due > 0),
});

/** @param {Elements} e */
const own = (e) => ({ ...point(e), helm: e.optional(helm) });

/** @param {Elements} e */
const seat = (e) => ({ player: e.int(), name: e.text(), skin: e.int(), ready: e.bool(), away: e.bool() });

/** @param {Elements} e */
const standing = (e) => ({ player: e.int(), name: e.text(), skin: e.int(), score: e.int() });

/** @param {Elements} e */
const event = (e) => ({
  offset: e.int(), name: e.int(), age: e.int(), value: e.int(), player: e.int(), kind: e.int(),
  ...point(e), entity: e.int(),
});

/** @param {Elements} e */
const moment = (e) => ({ match: e.int(), tick: e.int(), mode: e.int() });

/** @param {Elements} e */
const delta = (e) => ({ from: e.int(), span: e.int(), changes: e.ints(), events: e.arrays(event) });

/**
 * Returns null for a type that this version does not know.
 * @param {Uint8Array} bytes
 */
export function parse(bytes) {
  const e = new Elements(decode(bytes));
  switch (e.int()) {
    case 32:
      return {
        type: /** @type {const} */ ("welcome"), version: e.int(), room: e.text(), player: e.int(), name: e.text(),
        resume: e.text(), step: e.int(), hold: e.int(), flags: e.int(), seq: e.int(), taken: e.int(), chatMark: e.text(),
      };
    case 33:
      return { type: /** @type {const} */ ("bye"), code: e.text(), text: e.text() };
    case 34:
      return { type: /** @type {const} */ ("redirect"), address: e.text(), pin: e.text() };
    case 35:
      return {
        type: /** @type {const} */ ("room"), speed: e.int(), wave: e.int(), host: e.int(), countdown: e.int(),
        spectators: e.int(), seats: e.arrays(seat), length: e.int(), revive: e.bool(),
        respawns: e.arrays((r) => ({ player: r.int(), wait: r.int() })),
        awaited: e.ints(), waits: e.int(), stops: e.int(),
      };
    case 36:
      return { type: /** @type {const} */ ("match"), match: e.int(), catalogue: readCatalogue(e.any()) };
    case 37:
      return { type: /** @type {const} */ ("state"), ...moment(e), ...delta(e) };
    case 38:
      return { type: /** @type {const} */ ("said"), player: e.int(), name: e.text(), text: e.text(), line: e.int() };
    case 39:
      return { type: /** @type {const} */ ("notice"), code: e.text(), text: e.text() };
    case 40:
      return {
        type: /** @type {const} */ ("snapshot"), ...moment(e), ack: e.int(), lead: e.int(), reload: e.int(),
        own: e.optional(() => own(e.array())), ...delta(e), left: e.int(), checksum: e.optional(() => e.int()),
      };
    case 41:
      return { type: /** @type {const} */ ("pong"), stamp: e.int() };
    case 42:
      return { type: /** @type {const} */ ("standings"), match: e.int(), outcome: e.int(), wave: e.int(), rows: e.arrays(standing) };
    case 43:
      return { type: /** @type {const} */ ("taken"), count: e.int() };
    case 44:
      return { type: /** @type {const} */ ("workbench"), slow: e.bool(), marked: e.bool(), problem: e.text() };
    case 45:
      return { type: /** @type {const} */ ("playback"), sought: e.int(), cut: e.text() };
    case 46:
      return { type: /** @type {const} */ ("nodes"), nodes: e.arrays((n) => ({ address: n.text(), pin: n.text() })) };
    default:
      return null;
  }
}
