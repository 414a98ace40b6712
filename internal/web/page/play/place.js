import { Flag, Mode, Send } from "../net/protocol.js";

/** @import { Message } from "../net/messages.js" */
/** @import { Session } from "../net/session.js" */

/** Where the viewer of a replay is, or is going. It outlasts a connection, which the server's playback does not. */
export class Place {
  /** The tick on show, or the one being sought. */
  tick = 0;
  paused = false;
  /** In percent. */
  rate = 100;
  /** How far a long seek has come, in percent. @type {number | null} */
  sought = null;
  /** Why the replay stops here, if its match did not. */
  cut = "";

  #session;
  #length = 0;
  #seeking = false;
  #match = -1;

  /** @param {Pick<Session, "send">} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {number} tick */
  seek(tick) {
    this.tick = Math.max(0, Math.min(Math.round(tick), this.#length));
    this.#seeking = true;
    this.#session.send([Send.seek, this.tick]);
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.#session.send([Send.pause, paused]);
  }

  /** @param {number} rate */
  setRate(rate) {
    this.rate = rate;
    this.#session.send([Send.speed, rate]);
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "welcome" && message.flags & Flag.replay && this.#length > 0) {
      this.pause(this.paused);
      this.setRate(this.rate);
      this.seek(this.tick);
    } else if (message.type === "room") {
      this.#length = message.length;
    } else if (message.type === "playback") {
      this.cut = message.cut;
      this.sought = message.cut ? null : message.sought;
    } else if (message.type === "state" && (!this.#seeking || message.tick === this.tick)) {
      if (message.match !== this.#match || this.#seeking) this.cut = "";
      this.#match = message.match;
      this.#seeking = false;
      this.sought = null;
      this.#show(message);
    } else if (message.type === "snapshot" && !this.#seeking && message.match === this.#match && message.tick >= this.tick) {
      this.#show(message);
    }
  }

  /** @param {{tick: number, mode: number}} moment */
  #show({ tick, mode }) {
    this.tick = tick;
    this.paused = mode !== Mode.playing;
  }
}
