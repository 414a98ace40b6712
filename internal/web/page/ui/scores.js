// The game's best scores, beside the menu and beside the card between matches.
// They come from a server's /scores or from an exported game's worker, in one form.

import { Mode } from "../net/protocol.js";
import { options } from "../play/questions.js";
import { element, make, onPress, rebuild, show, write } from "./dom.js";
import { points } from "./pilots.js";

/** @import { Client } from "../play/client.js" */

/** @typedef {{id: string, score: number, outcome: string, stage: number, players: {name: string, score: number}[]}} Row */
/** @typedef {{choices: Record<string, string>, rows: Row[]}} Table */
/** @typedef {{tables: Table[], default: number}} View see View in server/internal/results/scores */

/** When to ask after a match has ended, since its result takes a moment to be ranked. */
const ASK_AFTER_MS = [300, 1500, 5000];
const NORMAL_SPEED = 100;

/** @param {string} token the join token, or empty @returns {Promise<View>} */
export async function fetchScores(token) {
  const response = await fetch("scores", { cache: "no-store", headers: token ? { Authorization: `Bearer ${token}` } : {} });
  return response.json();
}

export class BestScores {
  #source;
  /** Null until the source has answered. @type {View | null} */
  #view = null;
  /** The table that the menu shows, or -1 for the default. */
  #page = -1;
  /** The screen that the scores were last asked for. */
  #askedFor = "";

  /** @param {() => Promise<View>} source */
  constructor(source) {
    this.#source = source;
    onPress(element("best-previous"), () => this.#turn(-1));
    onPress(element("best-next"), () => this.#turn(1));
  }

  /** Call it often. @param {Client | undefined} client of the current visit */
  update(client) {
    const inMenu = !element("menu").hidden;
    const mode = client?.mirror.started && !client.replay && !element("room").hidden ? client.mirror.mode : null;
    const over = mode === Mode.over && Boolean(client?.standings?.outcome);
    const screen = inMenu ? "menu" : over ? `over ${client?.standings?.match}` : mode === Mode.lobby ? "lobby" : "";
    if (screen !== this.#askedFor && screen) this.#ask(over ? ASK_AFTER_MS : [0]);
    this.#askedFor = screen;

    const tables = this.#view?.tables ?? [];
    if (client && screen && !inMenu) this.#page = tables.findIndex((table) => isFor(table, client, "next"));
    const table = screen ? tables[this.#index] : undefined;
    const box = element("best");
    show(box, table !== undefined && (inMenu ? tables : [table]).some(({ rows }) => rows.length > 0));
    const played = client && over ? tables.find((each) => isFor(each, client, "chosen")) : undefined;
    const own = client && played ? played.rows.findLast((row) => isOf(row, client)) : undefined;
    const slow = table && !inMenu && (client?.room?.speed ?? NORMAL_SPEED) < NORMAL_SPEED;
    write(element("record"), slow && !own ? "A match below 100% speed sets no best score" : record(played, own));
    if (!table) return;

    const place = inMenu ? element("menu").querySelector(".card") : element("panel").querySelector(".card");
    if (place?.nextElementSibling !== box) place?.after(box);
    const name = Object.values(table.choices).join(" · ");
    write(element("best-table"), name);
    for (const id of ["best-previous", "best-next"]) show(element(id), inMenu && tables.length > 1);
    rebuild(element("best-rows"), [name, table.rows.map(({ id }) => id), own?.id], () => (
      table.rows.length > 0 ? table.rows.map((row, i) => listRow(row, i, row === own)) : [make("li", "free", "No score yet")]
    ));
  }

  get #index() { return this.#page >= 0 ? this.#page : this.#view?.default ?? 0; }

  /** @param {number} by */
  #turn(by) {
    const count = this.#view?.tables.length ?? 1;
    this.#page = (this.#index + by + count) % count;
  }

  /** @param {number[]} delays */
  #ask(delays) {
    if (this.#view?.tables.length === 0) return; // the game has none
    const take = (/** @type {View} */ view) => (this.#view = Array.isArray(view.tables) ? view : this.#view);
    for (const delay of delays) setTimeout(() => void this.#source().then(take).catch(() => {}), delay); // the last tables stay up
  }
}

/** Whether a table is the one for this match's choices, or for the next's. @param {Table} table @param {Client} client @param {"chosen" | "next"} which */
function isFor({ choices }, client, which) {
  return options(client).every((option) => !Object.hasOwn(choices, option.name) || choices[option.name] === option.values[option[which]]);
}

/** Whether a row is the match that has just ended. Clients are not told a match's id. @param {Row} row @param {Client} client */
function isOf({ score, stage, players }, { standings }) {
  const rows = standings?.rows ?? [];
  return score === rows.reduce((sum, row) => sum + row.score, 0) && stage === standings?.wave
    && players.every((player) => rows.some((row) => row.name === player.name && row.score === player.score));
}

/** How a match that has ended compares. @param {Table | undefined} table @param {Row | undefined} own */
function record(table, own) {
  if (!table?.rows.length) return "";
  const rank = own ? table.rows.indexOf(own) + 1 : 0;
  if (rank === 1) return "A new best score!";
  return `${rank ? `Rank ${rank} · ` : ""}Best score: ${points(table.rows[0].score)}`;
}

/** @param {Row} row @param {number} i @param {boolean} own */
function listRow({ players, score, outcome }, i, own) {
  const names = players.flatMap(({ name }, n) => [n > 0 ? ", " : "", make("bdi", "", name)]);
  return make(
    "li", own ? "own" : "", make("span", "rank", String(i + 1)), make("span", "names", ...names),
    make("span", "status ready", outcome === "won" ? "won" : ""), make("b", "score", points(score)),
  );
}
