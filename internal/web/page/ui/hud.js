import { Key, Mode } from "../net/protocol.js";
import { readouts } from "../play/readouts.js";
import { updateBanner, waveName } from "./banner.js";
import { updateBoss } from "./boss.js";
import { element, make, rebuild, show, write } from "./dom.js";
import { meter, updateGauges } from "./gauges.js";
import { pilots, points } from "./pilots.js";

/** @import { Client } from "../play/client.js" */
/** @import { PilotRow } from "./pilots.js" */

const MAX_PILOTS = 4;

/** Keeps the top bar, and what lies over the field, up to date. @param {Client} client */
export function updateHud(client) {
  const { room, mirror } = client;
  if (!room) return;
  const lobby = mirror.mode === Mode.lobby;
  const all = pilots(client);
  const rows = lobby ? [] : leaders(all);
  rebuild(element("pilots"), rows, () => rows.map(pilotCard));
  write(element("wave"), lobby || room.wave === 0 ? "" : waveName(client, room.wave));
  show(element("pause"), client.host && client.playing && !client.replay);

  document.body.classList.toggle("player", client.player > 0);
  const down = all.some(({ own, health }) => own && health <= 0);
  const seated = client.playing && client.player > 0;
  // It stays while the ship is down, since thumbs get ready for its return.
  show(element("touch"), seated);
  element("touch").classList.toggle("down", down);
  const learnt = client.tried & Key.shoot && client.tried & ~Key.shoot;
  show(element("hint"), seated && !down && !learnt);

  const shown = readouts(client);
  updateGauges(client, shown);
  updateBanner(mirror.mode === Mode.over ? [] : shown);
  updateBoss(client);
}

/** The player first, and in a large room only the best of the others. @param {PilotRow[]} rows */
function leaders(rows) {
  const crowded = rows.length > MAX_PILOTS;
  return rows.toSorted((a, b) => Number(b.own) - Number(a.own) || (crowded ? b.score - a.score : 0)).slice(0, MAX_PILOTS);
}

/** @param {PilotRow} row */
function pilotCard({ name, score, health, colour, own, away }) {
  const bar = meter(make("span", "bar"), "Health", Math.round(health * 100), 100);
  const state = [own && "own", (health <= 0 || away) && "down", health <= 0.25 && "low"].filter(Boolean).join(" ");
  const card = make("li", state, make("bdi", "name", away ? `${name} (away)` : name), make("b", "score", points(score)), bar);
  card.style.setProperty("--colour", colour);
  card.style.setProperty("--full", String(health));
  return card;
}
