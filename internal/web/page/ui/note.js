import { offers } from "../play/questions.js";
import { element, show, write } from "./dom.js";
import { BRIEF_MS, reconnecting, stopping } from "./outage.js";

/** @import { Session } from "../net/session.js" */
/** @import { Client } from "../play/client.js" */

/** Keeps up the lines over the field that last as long as they are true. @param {Client} client @param {Session} session @param {number} now */
export function updateNote(client, session, now) {
  const { resuming, heardAt } = session;
  const lost = resuming && now - heardAt > BRIEF_MS;
  const lines = [];
  if (resuming) lines.push(reconnecting(session, now));
  else if (client.playing && !client.replay) lines.push(ownState(client, now), client.draining ? stopping(client, now) : "");
  write(element("note"), lines.filter(Boolean).join("\n"));
  write(element("connecting-text"), resuming ? lines[0] : ""); // for a page that was reloaded
  element("note").classList.toggle("alarm", lost);
  show(element("pause-hint"), client.host);
}

/** @param {Client} client @param {number} now */
function ownState(client, now) {
  if (client.player === 0) return "Watching";
  if ((client.ships().get(client.player)?.health ?? 1) > 0) return "";
  if (offers(client).some(({ player }) => player === client.player)) return "";
  const respawn = client.room?.respawns.find(({ player }) => player === client.player);
  if (respawn) return `You are down. You return in ${Math.max(1, Math.ceil((client.roomAt + respawn.wait - now) / 1000))} s.`;
  return client.room?.revive ? `You are down. You return with the next ${client.catalogue?.staged ? "stage" : "wave"}.` : "You are down. Your team flies on.";
}
