import { shade } from "./draw/looks.js";
import { assets } from "./net/assets.js";
import { Mode, Send } from "./net/protocol.js";
import { Session } from "./net/session.js";
import { Client } from "./play/client.js";
import { Scene } from "./play/scene.js";
import { Debug } from "./ui/debug.js";
import { Feedback } from "./ui/feedback.js";
import { updateHud } from "./ui/hud.js";
import { updateNote } from "./ui/note.js";
import { playerColour } from "./ui/pilots.js";

/** @import { Renderer } from "./draw/renderer.js" */
/** @import { Link, Node } from "./net/link.js" */
/** @import { Message } from "./net/messages.js" */
/** @import { Wish } from "./net/session.js" */
/** @import { Figure } from "./play/figure.js" */
/** @import { Chat } from "./ui/chat.js" */
/** @import { Panel } from "./ui/panel.js" */
/** @import { Playback } from "./ui/playback.js" */
/** @import { Questions } from "./ui/questions.js" */
/** @import { Sound } from "./ui/sound.js" */
/** @import { Updater } from "./ui/updater.js" */
/** @import { Workbench } from "./ui/workbench.js" */

/** @typedef {{renderer: Renderer, sound: Sound, chat: Chat, panel: Panel, questions: Questions, playback: Playback, workbench: Workbench, updater: Updater}} Page what outlives a visit */

const PULSE_MS = 50;
const REFRESH_MS = 80;
/** A second press within this time is a bounce of the first. */
const BOUNCE_MS = 600;
/** How long the card of a match that has ended takes to appear: see cards.css. */
const RESULTS_MS = 1300;

/** One stay in a room, from asking for it to leaving. */
export class Visit {
  /** What the last frame drew. @type {Figure[]} */
  figures = [];
  #page;
  #feedback;
  #debug = new Debug();
  #frames = 0;
  #refreshed = 0;
  #readyAt = -Infinity;
  #endedAt = -Infinity;

  /** @param {Wish} wish @param {Page} page @param {(node: Node | null) => Promise<Link>} dial */
  constructor(wish, page, dial) {
    this.#page = page;
    this.session = new Session(wish, dial);
    this.client = new Client(this.session);
    this.scene = new Scene(this.client);
    this.#feedback = new Feedback(this.client, this.scene, page.renderer.effects, page.sound);
  }

  /** Lasts until the player leaves, or throws a Failure. @param {() => void} entered called when there is a room to show */
  async run(entered) {
    this.#page.chat.clear();
    const pulse = setInterval(() => this.client.pulse(performance.now()), PULSE_MS);
    try {
      await this.session.run((message) => {
        const first = message.type === "room" && !this.client.room;
        if (message.type === "match") assets.use(message.catalogue, this.session.node?.address);
        if (message.type === "welcome") void this.#page.updater.welcomed();
        const wasPlaying = this.client.playing;
        if (message.type === "workbench") this.#page.workbench.update(message, (tool) => this.session.send([Send.tool, tool]));
        this.#tell(message);
        this.#feedback.heard(this.client.receive(message, performance.now()));
        if (wasPlaying && this.client.mirror.mode === Mode.over) [this.#endedAt, this.#readyAt] = [performance.now(), -Infinity];
        if (!first) return;
        this.#refresh(performance.now());
        entered();
      });
    } finally {
      clearInterval(pulse);
      this.#page.workbench.close();
    }
  }

  /** @param {number} now */
  frame(now) {
    const frame = this.scene.frame(now);
    this.figures = this.client.mirror.mode === Mode.lobby ? [] : frame.figures;
    this.#feedback.frame(frame);
    this.#page.questions.poll();
    this.#frames++;
    if (now - this.#refreshed >= REFRESH_MS) this.#refresh(now);
  }

  /** The player's lines of chat that the server has not taken. */
  get unsent() { return this.session.outbox.waiting(Send.say).map(String); }

  /** Whether a key pressed now was meant for a moment ago: for the lobby, or for the fight that has just ended. */
  get settling() {
    const now = performance.now();
    return now - this.#readyAt < BOUNCE_MS || now - this.#endedAt < RESULTS_MS;
  }

  /** Does what the panel's big button says. */
  confirm() {
    const { seat, playing, mirror, replay } = this.client;
    if (replay || mirror.mode === Mode.paused) {
      this.pause();
    } else if (seat && !playing && performance.now() - this.#readyAt >= BOUNCE_MS) {
      this.#readyAt = performance.now();
      this.session.request([Send.ready, !seat.ready]);
    }
  }

  /** Pauses or resumes; a replay that has ended starts again. The server tells anyone but the host why not. */
  pause() {
    const { playing, mirror, replay } = this.client;
    if (playing || replay || mirror.mode === Mode.paused) this.session.request([Send.pause, playing]);
  }

  /** @param {number} now */
  #refresh(now) {
    const { renderer, chat, panel, playback } = this.#page;
    this.#refreshed = now;
    updateHud(this.client);
    updateNote(this.client, this.session, now);
    chat.waiting(this.unsent);
    panel.update(this.client, this.session.outbox.waiting(Send.ready).length > 0, now);
    this.#page.questions.update(this.client, this.session.outbox.waiting(Send.choose).length > 0, now);
    playback.update(this.client);
    this.#debug.update(renderer.debug, this.client, this.session, this.#frames, now);
  }

  /** Puts in the chat what belongs there, before the client takes the message. @param {Message} message */
  #tell(message) {
    const { chat, sound } = this.#page;
    const before = this.client.room?.seats;
    if (message.type === "said") {
      chat.said(message.name, shade(playerColour(this.client, message.player), 0.3), message.text);
      sound.play("chat");
    } else if (message.type === "notice" && message.code !== "draining") { // that one stays up, as a note
      chat.notice(message.text);
    } else if (message.type === "room" && before && this.client.playing) {
      // At other times the panel lists the seats, and on a phone these lines would cover it.
      for (const [these, those, verb] of /** @type {const} */ ([[message.seats, before, "joined"], [before, message.seats, "left"]])) {
        for (const { player, name } of these) {
          if (!those.some((seat) => seat.player === player)) chat.notice(name, verb);
        }
      }
    }
  }
}
