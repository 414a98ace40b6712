// The bar across the field that shows a boss's health.

import { FULL_HEALTH, Mode, Role } from "../net/protocol.js";
import { element, show, write } from "./dom.js";

/** @import { Kind } from "../net/catalogue.js" */
/** @import { Client } from "../play/client.js" */

/** Where nothing says which enemies are bosses, those with this much health are. */
const BOSS_HEALTH = 300;

/** Of several kinds the strongest has the bar, and all of that kind share it. @param {Client} client */
export function updateBoss({ catalogue, mirror }) {
  const declared = catalogue?.title || catalogue?.kinds.some(({ boss }) => boss);
  /** @type {{kind: Kind, health: number, full: number} | undefined} */
  let boss;
  for (const { kind: index, health, values } of mirror.entities.values()) {
    const kind = catalogue?.kinds[index];
    if (kind?.role !== Role.enemy || !(declared ? kind.boss : kind.health >= BOSS_HEALTH)) continue;
    if (!boss || kind.health > boss.kind.health) boss = { kind, health: 0, full: 0 };
    if (boss.kind !== kind) continue;
    boss.health += health;
    boss.full += kind.scaled ? values[FULL_HEALTH] : kind.health;
  }
  show(element("boss"), (mirror.mode === Mode.playing || mirror.mode === Mode.paused) && boss !== undefined);
  if (!boss) return;
  write(element("boss-name"), boss.kind.boss || boss.kind.name);
  element("boss").style.setProperty("--full", String(Math.min(1, boss.health / boss.full)));
}
