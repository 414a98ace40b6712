import { TICKS_PER_CYCLE } from "../net/protocol.js";

const WINDOW = 100; // cycles

/** Measures the link, for the debug overlay. */
export class Meter {
  /** In ms. */
  roundTrip = 0;
  lead = 0;
  /** Whole states asked for. */
  resyncs = 0;
  /** The ticks of the last snapshots. @type {number[]} */
  #ticks = [];

  /** @param {number} tick @param {boolean} steady whether a snapshot is due every cycle */
  snapshot(tick, steady) {
    const last = this.#ticks.at(-1) ?? -Infinity;
    if (!steady || tick < last) this.#ticks = [];
    else if (tick > last && this.#ticks.push(tick) > WINDOW) this.#ticks.shift();
  }

  /** The share of recent snapshots that never came, or came too late to use. */
  get loss() {
    const n = this.#ticks.length - 1;
    if (n < 1) return 0;
    return Math.max(0, 1 - (n * TICKS_PER_CYCLE) / (this.#ticks[n] - this.#ticks[0]));
  }
}
