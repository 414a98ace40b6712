// What "sortie export" has written into the page. A page that a server gives out has none of it.

/**
 * @typedef {object} Site
 * @property {string} id prefixes all that the game stores, since other games may share its origin
 * @property {number} size of the game's program, in bytes to download
 * @property {string} server where to play online, or empty
 * @property {object} settings for the game itself
 */

/** @type {Site | null} */
export const site = JSON.parse(globalThis.document?.querySelector('meta[name="site"]')?.getAttribute("content") ?? "null");
