// The bar across the field that shows a boss's health, and the line below it that tells of its phase.

import { FULL_HEALTH, Mode, Role } from "../net/protocol.js";
import { element, show, write } from "./dom.js";

/** @import { Kind } from "../net/catalogue.js" */
/** @import { Client } from "../play/client.js" */

/** Where nothing says which enemies are bosses, those with this much health are. */
const BOSS_HEALTH = 300;
/** A star stands for each phase to come, up to this many. */
const MAX_STARS = 5;
const SHORT_SECONDS = 5;

/** Of several kinds the strongest has the bar, and all of that kind share it. @param {Client} client */
export function updateBoss({ catalogue, mirror, player }) {
  const declared = catalogue?.title || catalogue?.kinds.some(({ boss }) => boss);
  /** @type {{kind: Kind, health: number, full: number, values: ArrayLike<number>} | undefined} */
  let boss;
  for (const { kind: index, health, values } of mirror.entities.values()) {
    const kind = catalogue?.kinds[index];
    if (kind?.role !== Role.enemy || !(declared ? kind.boss : kind.health >= BOSS_HEALTH)) continue;
    if (!boss || kind.health > boss.kind.health) boss = { kind, health: 0, full: 0, values };
    if (boss.kind !== kind) continue;
    boss.health += health;
    boss.full += kind.scaled ? values[FULL_HEALTH] : kind.health;
  }
  show(element("boss"), (mirror.mode === Mode.playing || mirror.mode === Mode.paused) && boss !== undefined);
  if (!boss) return;
  const later = Math.max(0, boss.kind.phases.length - 1 - (boss.values[0] & 255));
  write(element("boss-name"), `${boss.kind.boss || boss.kind.name} ${later > MAX_STARS ? `★${later}` : "★".repeat(later)}`.trim());
  updatePhase(boss.kind, boss.values, player);
  element("boss").style.setProperty("--full", String(Math.min(1, boss.health / boss.full)));
}

/** See Fight in the Go package wire. @param {Kind} kind @param {ArrayLike<number>} values @param {number} player */
function updatePhase(kind, values, player) {
  const phase = kind.phases[values[0] & 255];
  show(element("phase"), phase !== undefined);
  if (!phase) return;
  const seconds = values[0] >> 8;
  const unhurt = player === 0 ? values[1] | values[2] : values[player > 32 ? 2 : 1] & (1 << (player - 1));
  write(element("phase-title"), phase.title);
  write(element("phase-bonus"), phase.bonus ? `Bonus ${phase.bonus.toLocaleString("en")}` : "");
  write(element("phase-clock"), seconds ? String(seconds) : "");
  element("phase-bonus").classList.toggle("lost", unhurt === 0);
  element("phase-clock").classList.toggle("short", seconds <= SHORT_SECONDS);
}
