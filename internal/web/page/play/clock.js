// The page lives in two times, both in ticks with a fraction. `seen` is the
// tick of a snapshot arriving now. `present` is further on by a round trip and
// a margin: the tick that a key pressed now can still reach.

/** The least lead to keep, in ticks. */
const LEAD = 2;
/** The server takes a change at most 60 ticks early. */
const MAX_AHEAD = 55;
/** A clock runs at most this much too fast or slow while it is set right. */
const SLEW = 0.1;
/** A clock that is wrong by more ticks than this jumps instead. */
const JUMP = 20;

/** The greatest of the last few samples. */
class Peak {
  /** @type {number[]} */
  samples = [];
  #size;

  /** @param {number} size */
  constructor(size) {
    this.#size = size;
  }

  /** @param {number} sample */
  add(sample) {
    if (this.samples.push(sample) > this.#size) this.samples.shift();
    return Math.max(...this.samples);
  }
}

/** @param {number} value @param {number} goal @param {number} step */
function approach(value, goal, step) {
  return Math.abs(goal - value) > JUMP ? goal : value + Math.max(-step, Math.min(step, goal - value));
}

export class Clock {
  /** Ticks a millisecond; 0 while the game stands still. */
  #rate = 0;
  #now = 0;

  // seen = now × rate + offset. The least delayed snapshot of the last second sets the goal.
  #offset = 0;
  #offsetGoal = 0;
  #offsets = new Peak(20);

  // present = seen + ahead. The most delayed input of the last three seconds sets the goal.
  #ahead = 0;
  #aheadGoal = 0;
  #aheads = new Peak(60);
  /** @type {{clock: number, ahead: number}[]} */
  #inputs = [];

  /** Starts from a guess at the round trip, in ticks. @param {number} roundTrip */
  guess(roundTrip) {
    this.#ahead = this.#aheadGoal = Math.min(MAX_AHEAD, roundTrip + LEAD + 1);
    this.#aheads.samples = [];
  }

  /** Forgets the time, which a new match starts anew. */
  stop() {
    this.observe(0, 0, this.#now);
  }

  /** Takes the tick of a snapshot that came at `now`. @param {number} tick @param {number} rate @param {number} now */
  observe(tick, rate, now) {
    this.#advance(now);
    const restart = rate === 0 || rate !== this.#rate;
    if (restart) {
      this.#offsets.samples = [];
      this.#inputs = [];
    }
    this.#rate = rate;
    this.#offsetGoal = this.#offsets.add(tick - now * rate);
    if (restart) this.#offset = this.#offsetGoal;
  }

  /** Notes that an input went out. @param {number} clock its `clock` element */
  sent(clock) {
    if (this.#rate > 0 && this.#inputs.push({ clock, ahead: this.#ahead }) > 64) this.#inputs.shift();
  }

  /**
   * Takes a snapshot's lead. It tells of an input sent a round trip ago, so it
   * is set against how far ahead the clock ran then; against the present value
   * the clock would overshoot and swing.
   * @param {number} tick @param {number} lead
   */
  steer(tick, lead) {
    const input = this.#inputs.findLast(({ clock }) => clock - lead <= tick + 1);
    if (input) this.#aheadGoal = Math.max(0, Math.min(MAX_AHEAD, this.#aheads.add(input.ahead + LEAD - lead)));
  }

  /** @param {number} now */
  read(now) {
    this.#advance(now);
    const seen = now * this.#rate + this.#offset;
    return { seen, present: this.#rate > 0 ? seen + this.#ahead : seen };
  }

  /** @param {number} now */
  #advance(now) {
    const step = Math.max(0, now - this.#now) * this.#rate * SLEW;
    this.#now = Math.max(now, this.#now);
    this.#offset = approach(this.#offset, this.#offsetGoal, step);
    this.#ahead = approach(this.#ahead, this.#aheadGoal, step);
  }
}
