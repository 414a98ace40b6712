// The match's table of scores, as every card shows it.

import { Mode, Outcome } from "../net/protocol.js";
import { tally } from "../play/readouts.js";
import { waveName } from "./banner.js";
import { make } from "./dom.js";
import { pilots, points, shipIcon } from "./pilots.js";

/** @import { Client } from "../play/client.js" */

/** @typedef {{name: string, skin: number, score: number, own: boolean, host: boolean, status: string, figures: ReturnType<typeof tally>}} Row */

/** Everyone who is seated or has left with points; in a match, the best first. @param {Client} client @returns {Row[]} */
export function standings(client) {
  const { mode } = client.mirror;
  const sent = client.standings?.rows ?? [];
  const seated = pilots(client).map(({ player, name, skin, score, own, host, away, ready }) => ({
    name, skin, own, host, figures: figuresOf(client, player),
    // The last snapshot may have been lost, and the final table cannot be.
    score: (client.standings?.outcome ? sent.find((row) => row.player === player)?.score : null) ?? score,
    status: away ? "away" : ready ? "ready" : mode === Mode.lobby ? "waiting" : "",
  }));
  if (mode === Mode.lobby) return seated;
  const left = sent.filter(({ player }) => player === 0).map((row) => ({ ...row, own: false, host: false, status: "left", figures: [] }));
  return [...seated, ...left].sort((a, b) => b.score - a.score);
}

/** The table of a room that the page is no longer in. Its last list of seats may be older than its final standings. @param {Client} client @returns {Row[]} */
export function lastStandings(client) {
  if (!client.mirror.started || client.mirror.mode === Mode.lobby) return [];
  const rows = client.standings?.outcome
    ? client.standings.rows.map((row) => ({ ...row, own: row.player > 0 && row.player === client.player, status: row.player ? "" : "left", figures: figuresOf(client, row.player) }))
    : standings(client);
  return rows.map((row) => ({ ...row, host: false, status: row.status === "left" ? "left" : "" }));
}

/** A player's tally, once the match has ended. @param {Client} client @param {number} player 0 for one who has left */
const figuresOf = (client, player) => (player > 0 && verdict(client) ? tally(client, player) : []);

/** How the match ended, or empty if it has not. @param {Client} client */
export function verdict({ standings, mirror }) {
  if (standings?.outcome === Outcome.won) return "Victory";
  return mirror.mode === Mode.over ? "Game over" : "";
}

/** @param {Client} client @param {Row[]} rows */
export function summary(client, rows) {
  const total = `${points(rows.reduce((sum, { score }) => sum + score, 0))} points`;
  const figures = (verdict(client) ? tally(client, 0) : []).map(({ label, value }) => `${label} ${value}`.trim());
  return [...(client.room?.wave ? [waveName(client, client.room.wave)] : []), ...figures, total].join(" · ");
}

/** @param {Client} client @param {Row[]} rows */
export function listRows(client, rows) {
  const scored = client.mirror.mode !== Mode.lobby;
  return rows.map(({ name, skin, score, own, host, status, figures }) => {
    const tags = [own && "you", host && "host"].filter(Boolean).join(" · ");
    const who = make("span", "who", make("bdi", "name", name), " ", make("small", "", tags));
    const row = make("li", own ? "own" : "", shipIcon(client, skin), who, make("span", `status ${status}`, status));
    if (scored) {
      row.prepend(make("span", "rank", String(1 + rows.filter((other) => other.score > score).length)));
      row.append(make("b", "score", points(score)));
    }
    if (figures.length > 0) {
      row.append(make("span", "tally", ...figures.map(({ label, value }) => make("span", "", make("bdi", "", label), " ", make("b", "", value)))));
    }
    return row;
  });
}
