import { Mode, Outcome, Send, SKINS } from "../net/protocol.js";
import { options } from "../play/questions.js";
import { site } from "../site.js";
import { isLocal, roomAddress } from "./address.js";
import { element, field, focusCard, make, onPress, rebuild, show, write } from "./dom.js";
import { awaiting, stoppingPaused } from "./outage.js";
import { shipIcon } from "./pilots.js";
import { remember } from "./settings.js";
import { Slider } from "./slider.js";
import { listRows, standings, summary, verdict } from "./standings.js";

/** @import { Value } from "../net/msgpack.js" */
/** @import { Client } from "../play/client.js" */
/** @import { Invitation } from "./invitation.js" */

/** Empty seats are listed one by one only up to this many rows. */
const ROWS = 4;

/** The last row stands for all the seats that there is no room to list. @param {number} free @param {number} room */
function listFree(free, room) {
  const length = Math.min(free, Math.max(room, 1));
  return Array.from({ length }, (_, i) => make("li", "free", i === length - 1 && free > length ? `${free - i} free seats` : "Free seat"));
}

/** The card that is up whenever the game stands still: lobby, pause, and the end of a match or a replay. */
export class Panel {
  #send;
  #invitation;
  #speed = field("speed");
  #slider = new Slider(this.#speed, (percent) => this.#send([Send.speed, percent]));

  /** @param {Invitation} invitation @param {(message: Value[]) => void} send @param {() => void} confirm */
  constructor(invitation, send, confirm) {
    this.#invitation = invitation;
    this.#send = send;
    element("panel").addEventListener("animationend", () => this.#focus()); // until then it is hidden
    onPress(element("confirm"), confirm);
    onPress(element("copy"), () => void this.#copy());
  }

  /** @param {Client} client @param {boolean} sending whether the player's Ready is on its way @param {number} now */
  update(client, sending, now) {
    const { room, welcome, replay, mirror: { mode } } = client;
    const panel = element("panel");
    const ended = client.standings !== null && client.place.tick === room?.length;
    const visible = client.mirror.started && !client.playing && (!replay || ended);
    const appears = visible && panel.hidden;
    show(panel, visible);
    if (!visible || !room || !welcome) return;

    const rows = standings(client);
    panel.classList.toggle("over", mode === Mode.over && !replay);
    panel.classList.toggle("paused", mode === Mode.paused);
    panel.classList.toggle("won", client.standings?.outcome === Outcome.won);
    write(element("panel-title"), verdict(client) || (replay ? "End of replay" : mode === Mode.paused ? "Paused" : site ? "Get ready" : "Lobby"));
    write(element("panel-note"), mode !== Mode.lobby ? summary(client, rows) : site ? "" : `Room ${welcome.room}`);
    const free = mode === Mode.lobby ? Math.max(0, (client.catalogue?.seats ?? 0) - rows.length) : 0;
    const places = ROWS - options(client).length; // each takes the room of one
    rebuild(element("seats"), [rows, mode, free, places], () => [
      ...listRows(client, rows),
      ...listFree(free, places - rows.length),
    ]);

    show(element("choices"), !replay);
    if (replay) return;
    this.#updateChoices(client, room.speed, welcome.room);
    const waiting = waitingText(client, sending, now);
    rebuild(element("waiting"), waiting, () => waiting.map((part) => make("bdi", "", part)));
    if (appears) this.#focus();
  }

  /** Takes the focus, unless the player is typing. */
  #focus() {
    if (!element("talk").contains(document.activeElement)) focusCard(element("panel"));
  }

  /** @param {Client} client @param {number} speed @param {string} code */
  #updateChoices(client, speed, code) {
    const { seat, mirror: { mode } } = client;
    const paused = mode === Mode.paused;
    show(element("skins"), seat !== undefined && !paused);
    rebuild(element("skins"), [client.catalogue?.kinds.length], () => SKINS.map((skin) => this.#skinButton(client, skin)));
    [...element("skins").children].forEach((button, i) => button.setAttribute("aria-pressed", String(SKINS[i] === seat?.skin)));

    this.#speed.disabled = !client.host;
    write(element("speed-value"), `${this.#slider.follow(speed)}%`);
    const link = roomAddress(location.href, code);
    if (field("link").value !== link) field("link").value = link;
    show(element("local"), isLocal(link) && mode === Mode.lobby);
    show(element("by-token"), this.#invitation.required);

    show(element("confirm"), paused ? client.host : seat !== undefined && !client.draining);
    element("confirm").classList.toggle("primary", paused || !seat?.ready);
    write(element("confirm-text"), client.room?.awaited.length ? "Play on" : paused ? "Resume" : seat?.ready ? "Not ready" : mode === Mode.over ? "Play again" : site ? "Start" : "Ready");
  }

  /** @param {Client} client @param {number} skin */
  #skinButton(client, skin) {
    const button = make("button", "", shipIcon(client, skin));
    button.setAttribute("aria-label", `Ship ${skin}`);
    onPress(button, () => {
      remember("skin", String(skin));
      this.#send([Send.skin, skin]);
    });
    return button;
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(field("link").value);
      write(element("copy"), "Copied");
      setTimeout(() => write(element("copy"), "Copy"), 1500);
    } catch {
      field("link").select();
    }
  }
}

/** In parts, so that a name keeps its own direction. @param {Client} client @param {boolean} sending @param {number} now */
function waitingText(client, sending, now) {
  const { seats = [], spectators = 0, host = 0 } = client.room ?? {};
  const late = seats.filter(({ ready, away }) => !ready && !away).length;
  const parts = awaiting(client, now);
  if (parts.length > 0) return parts;
  if (client.draining) parts.push(client.mirror.mode === Mode.paused ? stoppingPaused(client, now) : "The server is stopping, so no new match will start here");
  else if (client.mirror.mode === Mode.paused) parts.push(...(client.host ? [] : ["Waiting for the host, ", seats.find(({ player }) => player === host)?.name ?? ""]));
  else if (sending) parts.push("Telling the server…");
  else if (client.startsAt) parts.push(`Starting in ${Math.max(1, Math.ceil((client.startsAt - now) / 1000))} s`);
  else if (!client.seat || client.seat.ready) parts.push(`Waiting for ${late} ${late === 1 ? "pilot" : "pilots"}`);
  else parts.push("The match starts when everyone is ready");
  if (spectators > 0) parts.push(`${parts.length > 0 ? " · " : ""}${spectators} watching`);
  return parts;
}
