// A client and a scene against a model of the server, in virtual time. The
// model is written from docs/protocol.md and shares no code with the page's
// prediction; the end-to-end tests hold the page to the real server.

import { readCatalogue } from "../page/net/catalogue.js";
import { Key, PIXEL } from "../page/net/protocol.js";
import { Client } from "../page/play/client.js";
import { Scene } from "../page/play/scene.js";

/** @import { Message, Snapshot } from "../page/net/messages.js" */

export const SHIP = 1;
export const STEP = 20_000 * 100;

const pixels = (x, y) => ({ X: x * PIXEL, Y: y * PIXEL });
const kind = (Name, Role, width, height) => ({ Name, Role, Size: pixels(width, height), Health: 100 });

export const catalogue = readCatalogue({
  Field: pixels(1920, 1080), Seats: 4, ShipSpeed: 20_000,
  Weapons: [{ Levels: [{ Time: 1800, Shots: [{ Kind: 1, Offset: pixels(64, 15), Course: { Speed: 60_000 }, Plain: true }] }] }],
  Kinds: [kind("ship", 1, 64, 30), kind("missile", 2, 16, 8), kind("enemy", 3, 40, 40), kind("shot", 4, 16, 8)],
});

export class Model {
  now = 0;
  /** The link: a round trip in ms, and the share of datagrams lost each way. */
  roundTrip;
  loss = 0;
  /** Every message that the client has sent. @type {any[][]} */
  sent = [];
  /** The server's ship. */
  ship = { x: 900 * PIXEL, y: 500 * PIXEL };
  tick;

  /** @type {{at: number, run: () => void}[]} */
  #flying = [];
  #seed = 1;
  #start;
  #keys = 0;
  #ack = 65_530;
  #lead = 0;
  /** @type {{tick: number, keys: number}[]} */
  #queue = [];
  /** Every change so far: snapshots repeat them all, which spares the model a log. @type {((tick: number) => number[])[]} */
  #changes = [];

  /** @param {number} roundTrip @param {number} [start] the first tick */
  constructor(roundTrip, start = 1000) {
    this.roundTrip = roundTrip;
    this.tick = this.#start = start + Math.round(roundTrip * 0.03); // the greeting took half a round trip
    this.client = new Client({
      roundTrip,
      send: (message) => void this.sent.push(/** @type {any[]} */ (message)),
      post: (message) => {
        this.sent.push(/** @type {any[]} */ (message));
        this.#carry(() => this.#input(/** @type {any[]} */ (message)));
      },
    });
    this.scene = new Scene(this.client);
    /** @type {Message[]} */
    const greeting = [
      { type: "welcome", taken: 0, chatMark: "", version: 1, room: "DEN", player: 1, name: "Ada", resume: "", step: 50, hold: 0, flags: 0, seq: this.#ack },
      { type: "match", match: 1, catalogue },
      { type: "state", match: 1, tick: start, mode: 1, from: 0, span: 0, events: [], changes: [SHIP, 4, 1 | 2 | 32, 0, 100, 1] },
      { type: "room", speed: 100, wave: 0, host: 1, countdown: 0, spectators: 0, seats: [], length: 0, revive: true, respawns: [] },
    ];
    for (const message of greeting) this.client.receive(message, 0);
  }

  /** Publishes an entity on a straight line from this tick, in pixels. Ids must rise by one. @param {number} kind @param {number} x @param {number} y @param {number} stepX */
  add(kind, x, y, stepX) {
    const born = this.tick;
    this.#changes.push((tick) => [1, (tick - born) * 8 + 7, 1 | 16, kind, x * PIXEL, stepX * PIXEL, y * PIXEL, 0]);
  }

  /** Lets time pass. @param {number} ms @param {(frame: ReturnType<Scene["frame"]>) => void} [each] called 125 times a second; without it no frame is drawn and no timer runs */
  run(ms, each) {
    for (const end = this.now + ms; this.now < end; ) {
      this.now++;
      if (this.tick < this.#start + Math.floor(this.now * 0.06)) this.#step();
      const due = this.#flying.filter(({ at }) => at <= this.now);
      this.#flying = this.#flying.filter(({ at }) => at > this.now);
      for (const { run } of due) run();
      if (!each || this.now % 8 !== 0) continue;
      this.client.pulse(this.now);
      each(this.scene.frame(this.now));
    }
  }

  random() {
    this.#seed = (this.#seed * 48_271) % 0x7fffffff;
    return this.#seed / 0x7fffffff;
  }

  /** @param {() => void} run */
  #carry(run) {
    if (this.random() >= this.loss) this.#flying.push({ at: this.now + this.roundTrip / 2, run });
  }

  /** @param {any[]} input */
  #input([type, , , , , clock, , , seq, list]) {
    if (type !== 9) return;
    this.#lead = (clock - (this.tick + 1)) | 0;
    const fresh = ((seq - this.#ack - this.#queue.length) << 16) >> 16;
    for (let i = list.length - 3 * fresh; i < list.length; i += 3) {
      this.#queue.push({ tick: this.tick + 1 + this.#lead - list[i], keys: list[i + 1] });
    }
  }

  #step() {
    this.tick++;
    if (this.#queue[0]?.tick <= this.tick) {
      this.#keys = this.#queue.splice(0, 1)[0].keys;
      this.#ack = (this.#ack + 1) & 0xffff;
    }
    const { x, y } = this.ship;
    const axis = (/** @type {number} */ less, /** @type {number} */ more) => (this.#keys & more ? STEP : 0) - (this.#keys & less ? STEP : 0);
    this.ship = {
      x: Math.min(Math.max(x + axis(Key.left, Key.right), 0), 1856 * PIXEL),
      y: Math.min(Math.max(y + axis(Key.up, Key.down), 0), 1050 * PIXEL),
    };
    if (this.tick % 3 !== 0) return;
    /** @type {Snapshot} */
    const snapshot = {
      type: "snapshot", match: 1, tick: this.tick >>> 0, mode: 1, ack: this.#ack, lead: this.#lead, reload: 0, own: { ...this.ship, helm: null },
      from: 0, span: 0, left: 0, checksum: null, events: [], changes: [SHIP, 4, 0, ...this.#changes.flatMap((change) => change(this.tick))],
    };
    this.#carry(() => this.client.receive(snapshot, this.now));
  }
}
