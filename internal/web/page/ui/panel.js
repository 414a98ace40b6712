import { Mode, Send, SKINS } from "../net/protocol.js";
import { isLocal, roomAddress } from "./address.js";
import { element, field, make, onPress, rebuild, show, write } from "./dom.js";
import { pilots, points, shipIcon } from "./pilots.js";
import { remember } from "./settings.js";
import { Slider } from "./slider.js";

/** @import { Value } from "../net/msgpack.js" */
/** @import { Client } from "../play/client.js" */
/** @import { PilotRow } from "./pilots.js" */

/** Empty seats are listed only up to this many rows. */
const ROWS = 4;

/** The card that is up whenever the game stands still: lobby, pause and game over. */
export class Panel {
  #send;
  #speed = field("speed");
  #slider = new Slider(this.#speed, (percent) => this.#send([Send.speed, percent]));

  /** @param {(message: Value) => void} send @param {() => void} confirm */
  constructor(send, confirm) {
    this.#send = send;
    onPress(element("confirm"), confirm);
    onPress(element("copy"), () => void this.#copy());
  }

  /** @param {Client} client @param {number} now */
  update(client, now) {
    const { room, welcome, seat, mirror: { mode } } = client;
    const visible = client.mirror.started && !client.playing && !client.replay;
    show(element("panel"), visible);
    if (!visible || !room || !welcome) return;

    const rows = pilots(client);
    const paused = mode === Mode.paused;
    const over = mode === Mode.over;
    element("panel").classList.toggle("over", over);
    write(element("panel-title"), paused ? "Paused" : over ? "Game over" : "Lobby");
    const total = rows.reduce((sum, { score }) => sum + score, 0);
    write(element("panel-note"), mode === Mode.lobby ? `Room ${welcome.room}` : `Wave ${room.wave} · ${points(total)} points`);

    if (mode !== Mode.lobby) rows.sort((a, b) => b.score - a.score);
    const free = mode === Mode.lobby ? Math.max(0, Math.min(ROWS, client.catalogue?.seats ?? 0) - rows.length) : 0;
    rebuild(element("seats"), [rows, mode, free], () => [
      ...rows.map((row) => seatRow(client, row, mode)),
      ...Array.from({ length: free }, () => make("li", "free", "Free seat")),
    ]);

    show(element("skins"), seat !== undefined && !paused);
    rebuild(element("skins"), [client.catalogue?.kinds.length], () => SKINS.map((skin) => this.#skinButton(client, skin)));
    [...element("skins").children].forEach((button, i) => button.setAttribute("aria-pressed", String(SKINS[i] === seat?.skin)));

    this.#speed.disabled = !client.host;
    write(element("speed-value"), `${this.#slider.follow(room.speed)}%`);
    const link = roomAddress(location.href, welcome.room);
    if (field("link").value !== link) field("link").value = link;
    show(element("local"), isLocal(link) && mode === Mode.lobby);

    show(element("confirm"), paused ? client.host : seat !== undefined);
    element("confirm").classList.toggle("primary", paused || !seat?.ready);
    write(element("confirm-text"), paused ? "Resume" : seat?.ready ? "Not ready" : over ? "Play again" : "Ready");
    write(element("waiting"), waitingText(client, rows, now));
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

/** @param {Client} client @param {PilotRow} row @param {number} mode */
function seatRow(client, row, mode) {
  const status = row.away ? "away" : row.ready && mode !== Mode.paused ? "ready" : mode === Mode.lobby ? "waiting" : "";
  const tags = [row.own && "you", row.host && "host"].filter(Boolean).join(" · ");
  return make(
    "li", row.own ? "own" : "",
    shipIcon(client, row.skin), make("bdi", "name", row.name), make("small", "", tags), make("span", `status ${status}`, status),
    ...(mode === Mode.lobby ? [] : [make("b", "score", points(row.score))]),
  );
}

/** @param {Client} client @param {PilotRow[]} rows @param {number} now */
function waitingText(client, rows, now) {
  const spectators = client.room?.spectators ?? 0;
  const late = rows.filter(({ ready, away }) => !ready && !away).length;
  const parts = [];
  if (client.mirror.mode === Mode.paused) parts.push(client.host ? "" : "The host has paused the game");
  else if (client.startsAt) parts.push(`Starting in ${Math.max(1, Math.ceil((client.startsAt - now) / 1000))} s`);
  else if (!client.seat || client.seat.ready) parts.push(`Waiting for ${late} ${late === 1 ? "pilot" : "pilots"}`);
  else parts.push("The match starts when everyone is ready");
  if (spectators > 0) parts.push(`${spectators} watching`);
  return parts.filter(Boolean).join(" · ");
}
