import { site } from "../site.js";
import { randomCode } from "./address.js";
import { element, field, focusCard, make, onPress, show, typed, write } from "./dom.js";
import { recall, remember } from "./settings.js";
import { lastStandings, listRows, summary, verdict } from "./standings.js";

/** @import { Failure } from "../net/failure.js" */
/** @import { Client } from "../play/client.js" */
/** @import { Invitation } from "./invitation.js" */
/** @import { HeldSeat } from "./settings.js" */

/** @typedef {{name: string, room: string, spectate: boolean, existing?: boolean}} Choice */

/** The screens outside a room: the menu, connecting, and what went wrong. */
export class Menu {
  #name = field("name");
  #code = field("code");
  #invited = "";
  #note = "";
  #invitation;
  #join;

  /** @param {Invitation} invitation @param {(choice: Choice, held?: HeldSeat) => void} join @param {() => void} cancel */
  constructor(invitation, join, cancel) {
    this.#invitation = invitation;
    this.#join = join;
    /** @param {string} room @param {boolean} spectate */
    const choose = (room, spectate, existing = false) => {
      const name = typed(this.#name);
      remember("name", name);
      join({ name, room, spectate, existing });
    };
    /** Enter clicks a form's button too, and a sandboxed frame may not submit forms. @param {string} id @param {() => void} action */
    const onSubmit = (id, action) => {
      const form = /** @type {HTMLFormElement} */ (element(id));
      form.querySelector("button")?.addEventListener("click", (event) => {
        event.preventDefault();
        if (form.reportValidity()) action();
      });
    };

    this.#name.value = recall("name");
    onSubmit("play-form", () => choose(this.#invited, false));
    onSubmit("code-form", () => choose(typed(this.#code), false, true));
    onPress(element("private"), () => choose(randomCode(), false));
    onPress(element("watch"), () => choose(typed(this.#code) || this.#invited, true));
    onPress(element("cancel"), cancel);
    onPress(element("back"), cancel);
  }

  /** @param {string} invited the room of a shared link, if any @param {string} [note] */
  open(invited, note = "") {
    this.#invited = invited;
    this.#note = note;
    this.#screen("menu");
    this.update();
    if (!document.body.classList.contains("touch")) this.#name.focus();
  }

  /** Offers only what the invitation allows. */
  update() {
    const { required, token, name, room } = this.#invitation;
    const barred = required && !token;
    const bound = required && room !== "";
    if (bound) this.#invited = room;
    write(element("play"), this.#invited ? `Join room ${this.#invited}` : site ? "Play" : "Quick play");
    for (const id of ["name", "name-label"]) show(element(id), !required);
    for (const id of ["play", "other-ways"]) show(element(id), !barred);
    for (const id of ["private", "code-form"]) show(element(id), !barred && !bound);

    const note = element("menu-note");
    note.replaceChildren(this.#note);
    if (barred) note.append("This server is by invitation. Ask whoever runs it for a link of your own.");
    else if (required && name) note.append(" You are invited as ", make("bdi", "", name), ".");
    if (required && !barred && !element("menu").hidden) element("play").focus();
  }

  connecting() {
    this.#screen("connecting");
  }

  close() {
    this.#screen("room");
  }

  /**
   * @param {Failure} failure @param {Choice} choice that failed
   * @param {Client} client as it was at the end @param {string[]} unsent lines of chat
   * @param {HeldSeat} [held] a seat that may still be had
   */
  fail(failure, choice, client, unsent, held) {
    const { code, title, message, retry } = failure;
    const missing = code === "no-room" && choice.existing === true;
    const text = missing ? `There is no room ${choice.room.toUpperCase()}. Check the code, or make the room and share its link.` : message;
    write(element("failure-title"), title);
    write(element("failure-text"), unsent.length > 0 ? `${text} Your last message may not have been sent.` : text);
    write(element("retry"), missing ? "Make this room" : retry);
    show(element("retry"), retry !== "");
    show(element("watch-instead"), ["room-full", "lockstep"].includes(code) && !choice.spectate);
    element("retry").onclick = () => this.#join({ ...choice, existing: choice.existing && !missing && !client.room }, held);
    element("watch-instead").onclick = () => this.#join({ ...choice, spectate: true });

    if (client.room) this.#showResults(client); // an attempt that never got in leaves the last table up
    this.#screen("failure");
  }

  /** @param {Client} client */
  #showResults(client) {
    const rows = lastStandings(client);
    show(element("results"), rows.length > 0);
    write(element("results-note"), `${verdict(client) || "Unfinished"} · ${summary(client, rows)}`);
    element("results-rows").replaceChildren(...listRows(client, rows));
  }

  /** @param {string} shown */
  #screen(shown) {
    if (shown === "menu" || shown === "room") show(element("results"), false);
    for (const id of ["menu", "connecting", "failure", "room"]) show(element(id), id === shown);
    if (shown === "connecting" || shown === "failure") focusCard(element(shown));
    if (shown === "room" && !element("panel").hidden) focusCard(element("panel"));
  }
}
