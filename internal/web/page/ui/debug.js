import { element, make, rebuild, show } from "./dom.js";

/** @import { Session } from "../net/session.js" */
/** @import { Client } from "../play/client.js" */

/** After this long without a message, what was measured of the link is no longer true. */
const STALE_MS = 1000;

/** The numbers of the debug overlay, for one stay in a room. */
export class Debug {
  #since = performance.now();
  #totals = { frames: 0, bytesIn: 0, bytesOut: 0 };
  #rates = { ...this.#totals };

  /**
   * @param {boolean} visible @param {Client} client @param {Session} session
   * @param {number} frames drawn so far @param {number} now
   */
  update(visible, client, { bytesIn, bytesOut, transport, heardAt }, frames, now) {
    const seconds = (now - this.#since) / 1000;
    if (seconds >= 1) {
      const totals = { frames, bytesIn, bytesOut };
      for (const key of /** @type {const} */ (["frames", "bytesIn", "bytesOut"])) {
        this.#rates[key] = Math.round((totals[key] - this.#totals[key]) / seconds);
      }
      this.#totals = totals;
      this.#since = now;
      // Pings cost the server packets, so they go only while someone is looking.
      if (visible) client.ping(now);
    }
    show(element("debug"), visible);
    if (!visible) return;

    const { meter, pilot, mirror } = client;
    const silence = now - heardAt;
    const live = (/** @type {string} */ figure) => (silence > STALE_MS ? "—" : figure);
    const rows = [
      ...(silence > STALE_MS ? [["silent for", `${(silence / 1000).toFixed(0)} s`]] : []),
      ["transport", transport],
      ["round trip", live(`${meter.roundTrip.toFixed(0)} ms`)],
      ["loss", live(`${(meter.loss * 100).toFixed(0)}%`)],
      ["in, out", `${this.#rates.bytesIn}, ${this.#rates.bytesOut} B/s`],
      ["lead", live(`${meter.lead} ticks`)],
      ["prediction error", live(`${pilot.error.toFixed(1)} px`)],
      ["corrected", `${pilot.corrected} of ${pilot.checked}`],
      ["resyncs", `${meter.resyncs}`],
      ["tick", `${mirror.tick >>> 0}`],
      ["entities", `${mirror.entities.size}`],
      ["frames", `${this.#rates.frames}/s`],
    ];
    rebuild(element("debug-rows"), rows, () => rows.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
  }
}
