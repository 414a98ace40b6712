const MAX_CHANGES = 32;

/** All that a player holds: wire.Input. @typedef {{keys: number, moveX: number, moveY: number, aim: number}} Input */
/** @typedef {{tick: number, input: Input}} Change */

/** @type {Input} */
export const RELEASED = Object.freeze({ keys: 0, moveX: 0, moveY: 0, aim: 0 });

/** The two numbers of an input in a message. @param {Input} input */
export const encodeInput = ({ keys, moveX, moveY, aim }) => [keys, (moveX & 0xff) | ((moveY & 0xff) << 8) | (aim << 16)];

/** @param {Input} a @param {Input} b */
const same = (a, b) => a.keys === b.keys && a.moveX === b.moveX && a.moveY === b.moveY && a.aim === b.aim;

/** The changes of input that the server has not acknowledged yet. */
export class InputLog {
  /** Oldest first; the last has the number `seq`. @type {Change[]} */
  pending = [];
  /** That of the last acknowledged change. */
  inForce = RELEASED;

  /** @param {number} seq from the welcome */
  constructor(seq) {
    this.seq = seq;
  }

  get held() {
    return this.pending.at(-1)?.input ?? this.inForce;
  }

  /**
   * Returns whether a change was recorded. With a full log it is not, and the caller offers it again.
   * @param {Input} input @param {number} tick
   */
  change(input, tick) {
    if (same(input, this.held) || this.pending.length === MAX_CHANGES) return false;
    this.pending.push({ tick, input });
    this.seq = (this.seq + 1) & 0xffff;
    return true;
  }

  /** @param {number} ack */
  acknowledge(ack) {
    const waiting = (this.seq - ack) & 0xffff;
    if (waiting >= this.pending.length) return;
    const done = this.pending.splice(0, this.pending.length - waiting);
    this.inForce = done[done.length - 1].input;
  }

  /** Makes every waiting change due at a tick of a new match. @param {number} tick */
  rebase(tick) {
    for (const change of this.pending) change.tick = tick;
  }

  /** The `changes` of an input message. @param {number} clock */
  list(clock) {
    return this.pending.flatMap(({ tick, input }) => [Math.max(0, clock - tick), ...encodeInput(input)]);
  }
}
