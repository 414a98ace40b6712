import { Coverage } from "./coverage.js";
import { MAX_AGE } from "./trajectory.js";
import { MovesAck } from "./moves.js";
import { Mode, unwrap } from "./protocol.js";
import { applyChanges, checksum } from "./records.js";

/** @import { Kind } from "./catalogue.js" */
/** @import { Snapshot, State, WireEvent } from "./messages.js" */
/** @import { Entity } from "./records.js" */

/** The page's copy of one match's published state. Its ticks and positions do not wrap. */
export class Mirror {
  /** @type {Map<number, Entity>} */
  entities = new Map();
  /** Rises whenever the entities may have changed. */
  revision = 0;
  tick = 0;
  /** @type {number} */
  mode = Mode.lobby;
  /** Whether the first state has come. */
  started = false;
  /** Whether the copy is known to differ from the server's, until the next state. */
  broken = false;
  /** The log position at which the copy was last whole. */
  complete = 0;
  moves = new MovesAck();
  #head = 0;
  #covered = new Coverage();

  /** @param {Kind[]} kinds the catalogue's, from whose centres homing bullets aim */
  constructor(kinds = []) {
    this.kinds = kinds;
  }

  /** Whether nothing that the server has told of is missing. */
  get whole() {
    return this.complete === this.#head;
  }

  /** What is covered after `complete`, as an input reports it. */
  get have() {
    return this.#covered.after(this.complete);
  }

  /**
   * Returns the events not seen before.
   * @param {State} state
   */
  applyState(state) {
    const from = this.started ? unwrap(state.from, this.#head) : state.from;
    const tick = this.started ? unwrap(state.tick, this.tick) : state.tick;
    this.entities.clear();
    this.started = true;
    this.broken = false;
    this.moves = new MovesAck();
    const events = this.#apply(state, tick, from);
    this.complete = this.#head = from + state.span;
    this.#covered.add(-Infinity, this.#head);
    return events;
  }

  /**
   * Returns the events not seen before, or null if the snapshot is out of date.
   * @param {Snapshot} snapshot
   */
  applySnapshot(snapshot) {
    const tick = unwrap(snapshot.tick, this.tick);
    const from = unwrap(snapshot.from, this.#head);
    const head = from + snapshot.span + snapshot.left;
    if (!this.started || tick < this.tick || head < this.#head) return null;
    if (tick - this.tick > MAX_AGE && [...this.entities.values()].some((e) => e.trajectory)) {
      this.entities.clear(); // too old to step
      this.broken = true;
    }

    const events = this.#apply(snapshot, tick, from);
    this.#head = head;
    this.#covered.add(from, from + snapshot.span);
    if (this.#covered.reaches(head)) {
      this.complete = head;
      if (snapshot.checksum !== null && snapshot.checksum !== checksum(this.entities.values(), tick)) this.broken = true;
    }
    return events;
  }

  /** @param {State | Snapshot} message @param {number} tick @param {number} from @returns {WireEvent[]} */
  #apply(message, tick, from) {
    this.revision++;
    this.tick = tick;
    this.mode = message.mode;
    if (!applyChanges(this, message.changes)) this.broken = true;
    return message.events.filter((event) => !this.#covered.has(from + event.offset));
  }
}
