// The page's end of the worker that runs an exported game. To a Session it is a
// server like any other. server/internal/solo/message.go lists the messages.

import { Close } from "../net/protocol.js";
import { SavedMatch } from "./saved.js";

/** @import { Link } from "../net/link.js" */
/** @import { Site } from "../site.js" */
/** @import { View } from "../ui/scores.js" */
/** @import { HeldSeat } from "../ui/settings.js" */
/** @import { Message } from "./runtime.js" */

/**
 * @typedef {object} Listeners
 * @property {(share: number) => void} progress of the download, from 0 to 1
 * @property {(report: string) => void} panic ended a match; another can be played
 * @property {(title: string, report: string) => void} stopped for good
 */

/** A game that lets this many seconds pass without an answer is in an endless loop. They are counted, since a tab can be frozen. */
const HUNG_SECONDS = 10;

const NOTHING = new Uint8Array();
const text = (/** @type {Uint8Array} */ data) => new TextDecoder().decode(data);

export class Game {
  /** Settles when the game runs, with the seat in the match that it has taken up, if any. @type {Promise<HeldSeat | null>} */
  ready;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #site;
  #on;
  #lastId = 0;
  /** Who waits for the messages of each link and question. @type {Map<number, (message: Message) => void>} */
  #receivers = new Map();

  /** @param {Site} site @param {Listeners} on */
  constructor(site, on) {
    this.#site = site;
    this.#on = on;
    this.ready = new Promise((resolve) => {
      this.#worker.onmessage = (/** @type {MessageEvent<Message>} */ { data: message }) => {
        const { kind, id, data } = message;
        if (kind === "progress") on.progress(Math.min(id / site.size, 1));
        else if (kind === "ready") resolve(JSON.parse(text(data)));
        else if (kind === "panic") on.panic(text(data));
        else if (kind === "exit") on.stopped("The game crashed", text(data));
        else if (kind === "failed") on.stopped("The game could not be loaded", text(data));
        else this.#receivers.get(id)?.(message);
      };
    });
    this.#worker.onerror = (error) => on.stopped("The game could not be loaded", error.message ?? "Its worker did not start.");
    this.#worker.postMessage(site);
  }

  /** A file of the game's. They are in its program, so they are not downloaded twice. @param {string} hashed */
  asset(hashed) {
    return this.#ask("asset", new TextEncoder().encode(hashed));
  }

  /** The replay of the latest match. */
  replay() {
    return this.#ask("replay", NOTHING);
  }

  /** Has the matches that have ended ranked. @param {string} stored the best scores so far @returns {Promise<{view: View, keep: string}>} keep, unless empty, replaces stored */
  async scores(stored) {
    await this.ready;
    return new Response(await this.#ask("scores", new TextEncoder().encode(stored))).json();
  }

  /** Opens a connection to the room. @returns {Promise<Link>} */
  dial() {
    const id = ++this.#lastId;
    /** @type {(message: Uint8Array, reliable: boolean) => void} */
    let receive = () => {};
    let closed = () => {};
    /** @type {Link} */
    const link = {
      transport: "Worker",
      send: (message) => this.#post("stream", id, message),
      post: (message) => this.#post("datagram", id, message),
      close: (code) => {
        this.#post(code === Close.leave ? "leave" : "close", id, NOTHING);
        this.#receivers.delete(id);
        closed();
      },
      listen: (listener) => new Promise((resolve) => ([receive, closed] = [listener, resolve])),
    };
    return new Promise((resolve) => {
      let waited = 0;
      const timer = setInterval(() => {
        if (++waited < HUNG_SECONDS) return;
        clearInterval(timer);
        this.#worker.terminate();
        SavedMatch.drop(this.#site.id); // or a reload would lead into the same loop
        this.#on.stopped("The game has stopped", "One of its systems does not return. It may be in an endless loop.");
      }, 1000);
      this.#receivers.set(id, ({ kind, data }) => {
        clearInterval(timer);
        if (kind === "open") resolve(link);
        else if (kind === "close") closed();
        else receive(data, kind === "stream");
      });
      this.#post("open", id, NOTHING);
    });
  }

  /** @param {string} kind @param {Uint8Array} question @returns {Promise<Blob | null>} null if the answer is empty */
  #ask(kind, question) {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#receivers.set(id, ({ data }) => {
        this.#receivers.delete(id);
        resolve(data.length > 0 ? new Blob([data]) : null);
      });
      this.#post(kind, id, question);
    });
  }

  /** @param {string} kind @param {number} id @param {Uint8Array} data */
  #post(kind, id, data) {
    this.#worker.postMessage({ kind, id, data: data.slice() }); // a view would take all of its buffer along
  }
}
