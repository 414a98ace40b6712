const MAX_CHANGES = 32;

/** @typedef {{tick: number, keys: number}} KeyChange */

/** The key changes that the server has not acknowledged yet. */
export class KeyLog {
  /** Oldest first; the last has the number `seq`. @type {KeyChange[]} */
  pending = [];
  /** The keys of the last acknowledged change. */
  inForce = 0;

  /** @param {number} seq from the welcome */
  constructor(seq) {
    this.seq = seq;
  }

  get held() {
    return this.pending.at(-1)?.keys ?? this.inForce;
  }

  /**
   * Returns whether a change was recorded. With a full log it is not, and the caller offers it again.
   * @param {number} keys @param {number} tick
   */
  change(keys, tick) {
    if (keys === this.held || this.pending.length === MAX_CHANGES) return false;
    this.pending.push({ tick, keys });
    this.seq = (this.seq + 1) & 0xffff;
    return true;
  }

  /** @param {number} ack */
  acknowledge(ack) {
    const waiting = (this.seq - ack) & 0xffff;
    if (waiting >= this.pending.length) return;
    const done = this.pending.splice(0, this.pending.length - waiting);
    this.inForce = done[done.length - 1].keys;
  }

  /** Makes every waiting change due at a tick of a new match. @param {number} tick */
  rebase(tick) {
    for (const change of this.pending) change.tick = tick;
  }

  /** The `key changes` of an input. @param {number} clock */
  list(clock) {
    return this.pending.flatMap(({ tick, keys }) => [Math.max(0, clock - tick), keys]);
  }
}
