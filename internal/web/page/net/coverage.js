const MAX_HAVE = 31;

/** A set of log positions. A range (from, to] is kept as the pair [from, to]. */
export class Coverage {
  /** Sorted, with a gap between each two. @type {[number, number][]} */
  #ranges = [];

  /** @param {number} from @param {number} to */
  add(from, to) {
    if (to <= from) return;
    const before = this.#ranges.filter((r) => r[1] < from);
    const after = this.#ranges.filter((r) => r[0] > to);
    for (const r of this.#ranges.slice(before.length, this.#ranges.length - after.length)) {
      from = Math.min(from, r[0]);
      to = Math.max(to, r[1]);
    }
    this.#ranges = [...before, [from, to], ...after];
  }

  /** @param {number} position */
  has(position) {
    return this.#ranges.some(([from, to]) => from < position && position <= to);
  }

  /**
   * Says what is covered after a position, as lengths: covered, missing, covered…
   * @param {number} position
   */
  after(position) {
    /** @type {number[]} */
    const lengths = [];
    for (const [from, to] of this.#ranges) {
      if (to <= position) continue;
      if (from > position) {
        if (lengths.length === 0) lengths.push(0);
        lengths.push(from - position);
      }
      lengths.push(to - Math.max(from, position));
      position = to;
    }
    return lengths.slice(0, MAX_HAVE);
  }

  /** Whether there is no gap up to a position. @param {number} position */
  reaches(position) {
    const [first] = this.#ranges;
    return first?.[0] === -Infinity && first[1] >= position;
  }
}
