import { Mirror } from "../net/mirror.js";
import { BUTTONS, Flag, Key, Mode, Send, Ship, TICKS_PER_CYCLE, TICKS_PER_MS } from "../net/protocol.js";
import { positionAt } from "../net/records.js";
import { boundsOf } from "./camera.js";
import { Clock } from "./clock.js";
import { encodeInput, InputLog, RELEASED } from "./inputlog.js";
import { Meter } from "./meter.js";
import { Pilot } from "./pilot.js";
import { Place } from "./place.js";
import { plainHelm } from "./prediction.js";
import { roster } from "./roster.js";
import { shownMaps } from "./terrain.js";

/** @import { Catalogue } from "../net/catalogue.js" */
/** @import { Message, Room, Snapshot, State, Welcome, WireEvent } from "../net/messages.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Input } from "./inputlog.js" */

/** @typedef {Omit<WireEvent, "name"> & {name: string}} GameEvent */

// A little under four cycles, so that a snapshot which comes early still triggers it.
const HEARTBEAT_MS = 180;
const RESYNC_MS = 1500;

/** @param {Input} input */
const tilted = ({ moveX, moveY }) => moveX !== 0 || moveY !== 0;

/** What the page knows of its room, and the inputs that it owes. The caller passes the time, in ms. */
export class Client {
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Room | null} */
  room = null;
  /** @type {Catalogue | null} */
  catalogue = null;
  /** The last table of this match. @type {Extract<Message, {type: "standings"}> | null} */
  standings = null;
  /** Whether the server has said that it is stopping. */
  draining = false;
  mirror = new Mirror();
  clock = new Clock();
  pilot = new Pilot();
  meter = new Meter();
  /** When the countdown of the last `room` ends. */
  startsAt = 0;
  /** When the last `room` came. */
  roomAt = 0;
  /** Every key that the player has flown with. */
  tried = 0;
  /** What the player holds now, which may not have been sent yet. */
  wanted = RELEASED;

  #session;
  #match = -1;
  #states = 0;
  #interrupted = false;
  #inputCycle = NaN;
  #inputAt = -Infinity;
  #answeredTick = NaN;
  #resyncAt = -Infinity;

  /** @param {Pick<Session, "send" | "post" | "roundTrip">} session */
  constructor(session) {
    this.#session = session;
    /** Of use only in a replay. */
    this.place = new Place(session);
  }

  /** 0 for a spectator. */
  get player() { return this.welcome?.player ?? 0; }
  get replay() { return ((this.welcome?.flags ?? 0) & Flag.replay) !== 0; }
  get playing() { return this.mirror.mode === Mode.playing; }
  get seat() { return this.room?.seats.find((seat) => seat.player === this.player); }
  /** Whether this client may pause and set the speed. */
  get host() { return this.replay || (this.player > 0 && this.room?.host === this.player); }

  /** The ships by player. */
  ships() {
    /** @type {Map<number, Entity>} */
    const ships = new Map();
    for (const ship of roster(this).ships) ships.set(ship.values[Ship.player], ship);
    return ships;
  }

  /**
   * Takes a message from the server, and returns the events that are new in it.
   * @param {Message} message @param {number} now
   * @returns {GameEvent[]}
   */
  receive(message, now) {
    this.place.receive(message);
    switch (message.type) {
      case "welcome":
        this.welcome = message;
        this.#states = 0;
        this.draining = false; // it is said again if it still holds
        if (message.player === 0) this.#match = -1; // a spectator joins anew, so a number may stand for another match
        this.pilot.inputs = new InputLog(message.seq);
        this.pilot.start = null;
        this.meter.roundTrip = this.#session.roundTrip;
        this.clock.guess(this.#session.roundTrip * TICKS_PER_MS);
        break;
      case "room":
        this.room = message;
        this.roomAt = now;
        this.startsAt = message.countdown ? now + message.countdown : 0;
        break;
      case "standings":
        this.standings = message;
        break;
      case "notice":
        this.draining ||= message.code === "draining";
        break;
      case "match":
        this.catalogue = message.catalogue;
        this.mirror.kinds = message.catalogue.kinds;
        if (message.match === this.#match) break;
        this.#match = message.match;
        this.standings = null;
        this.mirror = new Mirror(message.catalogue.kinds);
        this.pilot.start = null;
        this.clock.stop();
        break;
      case "state":
        return this.#named(this.#state(message, now));
      case "snapshot":
        return this.#named(this.#snapshot(message, now));
      case "pong":
        this.meter.roundTrip = ((Math.round(now * 10) - message.stamp) >>> 0) / 10;
        break;
    }
    return [];
  }

  /** Says what the player holds. @param {Partial<Input>} parts those that may have changed @param {number} now */
  hold(parts, now) {
    this.wanted = { ...this.wanted, ...parts };
    if (this.playing) this.tried |= this.wanted.keys | (tilted(this.wanted) ? Key.right : 0);
    this.pulse(now);
  }

  /** Sends an input if one is due. Call it once a cycle or more. @param {number} now @param {boolean} [atOnce] */
  pulse(now, atOnce = false) {
    if (this.#states === 0 || !this.mirror.started) return;
    const { mirror, pilot: { inputs } } = this;
    const clock = Math.floor(this.clock.read(now).present) + 1;
    const wanted = this.#toSend();
    // A key goes at once. A mouse or a stick changes all the time, so it waits for the next cycle, as a repeat does.
    const cycle = Math.floor(clock / TICKS_PER_CYCLE);
    const newCycle = this.playing && cycle !== this.#inputCycle;
    const urgent = wanted.keys !== inputs.held.keys || tilted(wanted) !== tilted(inputs.held) || !this.playing;
    const changed = this.player > 0 && (urgent || newCycle) && inputs.change(wanted, clock);
    const repeat = newCycle && inputs.pending.length > 0;
    if (!atOnce && !changed && !repeat && now - this.#inputAt < HEARTBEAT_MS) return;

    [this.#inputAt, this.#inputCycle] = [now, cycle];
    this.clock.sent(clock);
    this.#session.post([
      Send.input, this.#match, this.#states, mirror.complete >>> 0, mirror.have,
      clock >>> 0, ...encodeInput(inputs.held), inputs.seq, inputs.list(clock), ...mirror.moves.elements,
    ]);
  }

  /** The input that the server is to have now. */
  #toSend() {
    const { held } = this.pilot.inputs;
    if (!this.playing) {
      // While the tick stands still nothing more is pressed, because changes would only pile up.
      // A button stays down through a pause, or it would act a second time after it.
      this.#interrupted = true;
      return this.mirror.mode === Mode.paused ? { ...RELEASED, keys: held.keys & BUTTONS } : RELEASED;
    }
    const dropped = this.#interrupted && held.keys & BUTTONS & ~this.wanted.keys;
    this.#interrupted = false;
    return dropped ? { ...this.wanted, keys: this.wanted.keys | Key.cancel } : this.wanted;
  }

  /** Lets go of everything for a player who did not mean to, so that no charge is fired. @param {number} now */
  interrupt(now) {
    this.#interrupted = true;
    this.hold(RELEASED, now);
  }

  /** Measures the round trip. @param {number} now */
  ping(now) {
    this.#session.post([Send.ping, Math.round(now * 10) >>> 0]);
  }

  /** @param {State} state @param {number} now */
  #state(state, now) {
    this.#states++;
    if (state.match !== this.#match) return [];
    if (!this.mirror.started) this.pilot.inputs.rebase(state.tick);
    const events = this.mirror.applyState(state);
    this.clock.observe(this.mirror.tick, this.#rate(), now);
    this.pulse(now, true);
    return events;
  }

  /** @param {Snapshot} snapshot @param {number} now */
  #snapshot(snapshot, now) {
    const { mirror } = this;
    const moves = mirror.moves.newest;
    const events = snapshot.match === this.#match && this.#states > 0 ? mirror.applySnapshot(snapshot) : null;
    if (!events) return [];

    this.clock.observe(mirror.tick, this.#rate(), now);
    this.meter.snapshot(mirror.tick, this.#rate() === TICKS_PER_MS);
    if (this.player > 0) {
      this.meter.lead = snapshot.lead;
      this.clock.steer(mirror.tick, snapshot.lead);
      this.pilot.reconcile(this.#ownShip(snapshot), snapshot.ack, this.clock.read(now).present);
    }
    if (mirror.broken && now - this.#resyncAt >= RESYNC_MS) {
      this.#resyncAt = now;
      this.meter.resyncs++;
      this.#session.send([Send.resync]);
    }
    // The heartbeat goes from here too, because a background tab loses its timers.
    const answer = (!mirror.whole || snapshot.left > 0 || mirror.moves.newest !== moves) && this.#answeredTick !== mirror.tick;
    if (answer) this.#answeredTick = mirror.tick;
    this.pulse(now, answer);
    return events;
  }

  /** The own ship at a snapshot's tick, if it lives. @param {Snapshot} snapshot */
  #ownShip({ own, reload }) {
    const { catalogue, room, mirror: { tick } } = this;
    const ship = this.ships().get(this.player);
    if (!catalogue || !room || !ship || ship.health <= 0) return null;
    const helm = own?.helm ?? plainHelm(catalogue, reload * room.speed);
    const [maps, bounds] = [shownMaps(this), boundsOf(catalogue, roster(this).ships, tick, this.player)];
    return { catalogue, ship: catalogue.kinds[ship.kind], speed: room.speed, tick, at: own ?? positionAt(ship, tick), helm, maps, bounds };
  }

  /** Ticks a millisecond. A lockstep room keeps no pace, so it is shown as it comes. */
  #rate() {
    if (!this.playing || (this.welcome?.flags ?? 0) & Flag.lockstep) return 0;
    return this.replay ? (TICKS_PER_MS * (this.room?.speed ?? 100)) / 100 : TICKS_PER_MS;
  }

  /** @param {WireEvent[]} events */
  #named(events) {
    return events.map((event) => ({ ...event, name: this.catalogue?.events[event.name] ?? "" }));
  }
}
