// The best scores of an exported game, in this browser.

import { recall, remember } from "../ui/settings.js";

/** @typedef {{match: string, name: string, score: number, wave: number, won: boolean, time: string}} Score time is in RFC 3339 */

const KEPT = 10;

/** @param {any} row @returns {row is Score} */
const isScore = (row) => typeof row?.match === "string" && typeof row.name === "string" && Number.isFinite(row.score);

export class BestScores {
  /** Each table by its name, the best first. It lasts for this visit where storage is refused. @type {Map<string, Score[]>} */
  #tables = new Map();

  /** @param {string} table empty for a game that has only one */
  list(table) {
    this.#read();
    return this.#tables.get(table) ?? [];
  }

  /** Adds a match's score, unless it is there already. @param {string} table @param {Score} score */
  add(table, score) {
    const rows = this.list(table);
    if (score.score <= 0 || rows.some(({ match }) => match === score.match)) return;
    this.#tables.set(table, [...rows, score].sort((a, b) => b.score - a.score).slice(0, KEPT));
    remember("scores", JSON.stringify({ version: 1, tables: Object.fromEntries(this.#tables) }));
  }

  /** Takes in what is stored, which another tab may have added to. */
  #read() {
    try {
      for (const [table, stored] of Object.entries(JSON.parse(recall("scores")).tables)) {
        const rows = [...stored.filter(isScore), ...(this.#tables.get(table) ?? [])];
        const once = new Map(rows.map((row) => [row.match, row]));
        this.#tables.set(table, [...once.values()].sort((a, b) => b.score - a.score).slice(0, KEPT));
      }
    } catch {
      // Nothing is stored yet, or it is damaged.
    }
  }
}
