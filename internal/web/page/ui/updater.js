// Reloads a page that a deploy has left behind. Its seat is kept as in any reload.

import { recall, remember } from "./settings.js";

const TIMEOUT_MS = 3000;

export class Updater {
  #build;
  #reload;
  /**
   * A page that came from such a reload stays until it has been in a room. So
   * it cannot loop, even if the servers behind one address differ.
   */
  #justReloaded = recall("reloaded") !== "";

  /** @param {string} build that of this page, or empty if no server made it @param {() => void} reload */
  constructor(build, reload) {
    this.#build = build;
    this.#reload = reload;
    remember("reloaded", "");
  }

  /** Call it each time that a server has let the page in. */
  async welcomed() {
    if (this.#justReloaded) this.#justReloaded = false;
    else await this.reloadIfStale();
  }

  /** Returns whether the page is being reloaded. */
  async reloadIfStale() {
    if (this.#justReloaded || !this.#build) return false;
    const served = await fetch("build", { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (!served || served === this.#build) return false;
    if (!remember("reloaded", "yes")) return false; // without storage the seat would be lost
    this.#reload();
    return true;
  }
}
