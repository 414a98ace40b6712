// The players of a room, as the panel and the top bar list them.

import { lookOf, paint, shade } from "../draw/looks.js";
import { Role, Ship } from "../net/protocol.js";

/** @import { Client } from "../play/client.js" */

/** @typedef {ReturnType<typeof pilots>[number]} PilotRow */

/** @param {Client} client */
const shipKind = (client) => client.catalogue?.kinds.find(({ role }) => role === Role.ship);

/** Each seat, with its ship's score, and its health from 0 to 1. @param {Client} client */
export function pilots(client) {
  const ships = client.ships();
  const kind = shipKind(client);
  return (client.room?.seats ?? []).map((seat) => {
    const ship = ships.get(seat.player);
    return {
      ...seat,
      own: seat.player === client.player,
      host: seat.player === client.room?.host,
      score: ship ? ship.values[Ship.score] + ship.values[Ship.scoreCarry] * 2 ** 31 : 0,
      health: ship && kind ? Math.min(1, ship.health / kind.health) : 1,
      colour: shade(skinColour(client, seat.skin)),
    };
  });
}

/** @param {Client} client @param {number} skin */
function skinColour(client, skin) {
  const kind = shipKind(client);
  return kind ? lookOf(kind, skin).colour : 0xffffff;
}

/** The colour of a player's ship; white for anyone else. @param {Client} client @param {number} player */
export function playerColour(client, player) {
  const seat = client.room?.seats.find((s) => s.player === player);
  return seat ? skinColour(client, seat.skin) : 0xffffff;
}

/** @param {Client} client @param {number} skin */
export function shipIcon(client, skin) {
  const kind = shipKind(client);
  const icon = kind ? paint(kind, lookOf(kind, skin), 2) : document.createElement("canvas");
  icon.className = "ship";
  return icon;
}

const numbers = new Intl.NumberFormat();

/** @param {number} score */
export const points = (score) => numbers.format(score);
