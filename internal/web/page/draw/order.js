// Sorts the figures of a frame by how near they are.

import { Role } from "../net/protocol.js";
import { lookOf } from "./looks.js";

/** @import { Figure } from "../play/figure.js" */

/** Higher is nearer, so that what can hurt is never hidden. @type {Record<number, number>} */
const LAYERS = { [Role.playerMissile]: 30, [Role.enemy]: 40, [Role.ship]: 50, [Role.enemyMissile]: 60 };
const OTHER_LAYER = 20;

/** The figures that lie at one depth. Its list is used again, so only the first `count` are this frame's. */
export class Rank {
  /** @type {Figure[]} */
  figures = [];
  count = 0;

  /** @param {number} depth */
  constructor(depth) {
    this.depth = depth;
  }
}

export class Order {
  /** The farthest first. @type {Rank[]} */
  #ranks = [];

  /** Returns the ranks, which last until the next call. The own ship is never lost in a crowd. @param {Figure[]} figures */
  sort(figures) {
    for (const rank of this.#ranks) rank.count = 0;
    /** @type {Rank | null} */
    let rank = null;
    for (let i = 0; i < figures.length; i++) {
      const figure = figures[i];
      const { kind, own } = figure;
      if (kind.role === Role.readout) continue;
      const depth = 2 * (lookOf(kind, figure.look).layer || (LAYERS[kind.role] ?? OTHER_LAYER)) + (own ? 1 : 0);
      if (!rank || rank.depth !== depth) rank = this.#rankAt(depth);
      rank.figures[rank.count++] = figure;
    }
    return this.#ranks;
  }

  /** @param {number} depth */
  #rankAt(depth) {
    let i = 0;
    while (i < this.#ranks.length && this.#ranks[i].depth < depth) i++;
    if (this.#ranks[i]?.depth !== depth) this.#ranks.splice(i, 0, new Rank(depth));
    return this.#ranks[i];
  }
}
