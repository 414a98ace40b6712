import { element, show, write } from "./dom.js";

/** @import { Session } from "../net/session.js" */
/** @import { Client } from "../play/client.js" */

/** A break that is shorter, as in a deploy, is no cause for alarm. */
const BRIEF_MS = 4000;

/** Keeps up the lines over the field that last as long as they are true. @param {Client} client @param {Session} session @param {number} now */
export function updateNote(client, { resuming, heardAt }, now) {
  const lost = resuming && now - heardAt > BRIEF_MS;
  const lines = [];
  if (resuming) lines.push(lost ? "Connection lost. Reconnecting…" : "Reconnecting…");
  else if (client.playing && !client.replay) lines.push(ownState(client, now), client.draining ? "The server is stopping. This match is the last." : "");
  write(element("note"), lines.filter(Boolean).join("\n"));
  element("note").classList.toggle("alarm", lost);
  show(element("pause-hint"), client.host);
}

/** @param {Client} client @param {number} now */
function ownState(client, now) {
  if (client.player === 0) return "Watching";
  if ((client.ships().get(client.player)?.health ?? 1) > 0) return "";
  const respawn = client.room?.respawns.find(({ player }) => player === client.player);
  if (respawn) return `You are down. You return in ${Math.max(1, Math.ceil((client.roomAt + respawn.wait - now) / 1000))} s.`;
  return client.room?.revive ? `You are down. You return with the next ${client.catalogue?.staged ? "stage" : "wave"}.` : "You are down. Your team flies on.";
}
