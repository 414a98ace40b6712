// Chromium delays each WebTransport handshake, to any server, by a time that
// doubles with every one that failed in the last five minutes. So a page that
// keeps knocking at a dead server locks itself out of the healthy ones.

const FREE_FAILURES = 1;
const FIRST_REST_MS = 2000;

/** Says when an address may be tried again. The caller passes the time, in ms. */
export class Backoff {
  /** @type {Map<string, {failures: number, until: number}>} */
  #addresses = new Map();

  /** @param {string} address @param {number} now */
  allows(address, now) {
    return now >= (this.#addresses.get(address)?.until ?? now);
  }

  /** @param {string} address @param {number} now */
  failed(address, now) {
    const failures = (this.#addresses.get(address)?.failures ?? 0) + 1;
    const rest = failures > FREE_FAILURES ? FIRST_REST_MS * 2 ** (failures - FREE_FAILURES - 1) : 0;
    this.#addresses.set(address, { failures, until: now + rest });
  }

  /** @param {string} address */
  worked(address) {
    this.#addresses.delete(address);
  }
}
