/** @import { Value } from "./msgpack.js" */

/** More than a player can ask for in one break. */
const MAX_WAITING = 64;

/** Keeps each request until the server has taken it, so that one sent into a break is repeated, and none arrives twice. */
export class Outbox {
  /** Oldest first. @type {Value[][]} */
  #waiting = [];
  /** How many of them have gone on this connection. */
  #sent = 0;
  /** The server's count of those before them. */
  #taken = 0;

  /** Returns false if there is no room for it. @param {Value[]} request */
  add(request) {
    if (this.#waiting.length >= MAX_WAITING) return false;
    this.#waiting.push(request);
    return true;
  }

  /** Returns the requests that this connection has yet to carry, and counts them as sent. */
  takeUnsent() {
    const unsent = this.#waiting.slice(this.#sent);
    this.#sent = this.#waiting.length;
    return unsent;
  }

  /** Forgets the requests that a receipt covers. @param {number} count */
  confirm(count) {
    const n = Math.min((count - this.#taken) >>> 0, this.#sent);
    this.#waiting.splice(0, n);
    this.#sent -= n;
    this.#taken = count;
  }

  /** Forgets, and returns, what was sent and can get no receipt. */
  abandon() {
    const abandoned = this.#waiting.splice(0, this.#sent);
    this.#sent = 0;
    return abandoned;
  }

  /** Starts on a new connection. @param {number} count from its welcome */
  restart(count) {
    this.confirm(count);
    this.#sent = 0;
  }

  /** The values of the waiting requests of one type. @param {number} type */
  waiting(type) {
    return this.#waiting.filter((request) => request[0] === type).map((request) => request[1]);
  }
}
