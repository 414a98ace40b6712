// What the page does besides when it is an exported game: it loads the game,
// pauses when hidden, keeps best scores and offers the replay.

import { assets } from "../net/assets.js";
import { Mode, Send } from "../net/protocol.js";
import { element, field, onPress, show, write } from "../ui/dom.js";
import { recall, remember } from "../ui/settings.js";
import { Game } from "./game.js";

/** @import { Site } from "../site.js" */
/** @import { Visit } from "../visit.js" */

const CHECK_MS = 200;

export class Solo {
  #site;
  #visit;

  /** @param {Site} site @param {() => Visit | null} visit the current one */
  constructor(site, visit) {
    this.#site = site;
    this.#visit = visit;
    element("loading-help").remove();
    this.game = new Game(site, {
      progress: (share) => (field("loading-bar").value = String(share)),
      panic: (report) => write(element("crash-report"), report),
      stopped: (title, report) => this.#stop(title, report),
    });
    assets.source = (hashed) => this.game.asset(hashed);
    this.#furnish();
    document.addEventListener("visibilitychange", () => this.#check());
    addEventListener("blur", () => this.#pause()); // in a frame, a click beside the game takes its keys away
    setInterval(() => this.#check(), CHECK_MS);
    void this.game.ready.then(() => show(element("loading"), false));
  }

  /** The best scores in this browser, with any that are new. They are read each time, since another tab may have added some. */
  async scores() {
    const { view, keep } = await this.game.scores(recall("scores"));
    if (keep) remember("scores", keep);
    return view;
  }

  /** Moves the parts of screens.html to their places on the page's own screens. */
  #furnish() {
    element("play-form").after(element("online"));
    element("choices").append(element("save-replay"));
    element("failure-text").after(element("crash"));
    for (const id of ["save-replay", "save-crash"]) onPress(element(id), () => void this.#saveReplay());
    for (const id of ["retry", "back"]) onPress(element(id), () => write(element("crash-report"), ""));
    onPress(element("reload"), () => location.reload());
    element("online").setAttribute("href", this.#site.server);
    show(element("online"), this.#site.server !== "");
  }

  #check() {
    if (document.hidden) this.#pause();
    const client = this.#visit()?.client;
    const over = client?.mirror.mode === Mode.over;
    show(element("save-replay"), over || client?.mirror.mode === Mode.paused);
  }

  #pause() {
    const visit = this.#visit();
    if (visit?.client.playing) visit.session.request([Send.pause, true]);
  }

  async #saveReplay() {
    const file = await this.game.replay();
    if (!file) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${document.title} ${new Date().toLocaleString("sv").replaceAll(":", ".")}.replay`;
    document.body.append(link);
    link.click();
    link.remove();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** Shows why the game's program has ended, or never began. @param {string} title @param {string} report */
  #stop(title, report) {
    this.#visit()?.session.suspend();
    write(element("stopped-title"), title);
    write(element("stopped-report"), report);
    show(element("loading"), false);
    show(element("stopped"), true);
  }
}
