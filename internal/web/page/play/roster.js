// The ships and readouts are few, and may be among a great many entities. They are
// looked for once after each message, and not each time that something needs them.

import { Role } from "../net/protocol.js";

/** @import { Catalogue } from "../net/catalogue.js" */
/** @import { Mirror } from "../net/mirror.js" */
/** @import { Entity } from "../net/records.js" */
/** @import { Client } from "./client.js" */

/** @typedef {Pick<Client, "catalogue" | "mirror">} Source */

/** @type {WeakMap<Mirror, {revision: number, catalogue: Catalogue | null, ships: Entity[], readouts: Entity[]}>} */
const rosters = new WeakMap();

/** @param {Source} client @returns {{ships: readonly Entity[], readouts: readonly Entity[]}} */
export function roster({ catalogue, mirror }) {
  const last = rosters.get(mirror);
  return last && last.revision === mirror.revision && last.catalogue === catalogue ? last : take(catalogue, mirror);
}

/** @param {Catalogue | null} catalogue @param {Mirror} mirror */
function take(catalogue, mirror) {
  const [ships, readouts] = /** @type {Entity[][]} */ ([[], []]);
  mirror.entities.forEach((entity) => {
    const kind = catalogue?.kinds[entity.kind];
    if (kind?.readout) readouts.push(entity);
    else if (kind?.role === Role.ship) ships.push(entity);
  });
  const taken = { revision: mirror.revision, catalogue, ships, readouts };
  rosters.set(mirror, taken);
  return taken;
}
