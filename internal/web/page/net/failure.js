// What a player is told when there is no game to be had.

/**
 * @typedef {object} Reason
 * @property {string} title
 * @property {string} advice what to do
 * @property {string} [retry] the button that asks again; empty where that cannot work
 * @property {boolean} [quote] whether the server's own words say more than the title
 */

/** The page's own reasons, and the server's `bye` codes. @type {Record<string, Reason>} */
export const REASONS = {
  insecure: { title: "This page needs HTTPS", advice: "Browsers only allow the game's connection on a secure page. Open this address with https:// in front.", retry: "" },
  gone: { title: "The server is gone", advice: "It does not answer, and may have stopped. Check your network, and try again." },
  blocked: { title: "The game cannot get through", advice: "The server is up, but neither UDP nor a WebSocket reaches it. A firewall, VPN or proxy may be blocking both, or the server may not allow this page's address. Try another network." },
  garbled: { title: "The server makes no sense", advice: "It sent something that this page cannot read. Reload the page.", retry: "" },
  redirects: { title: "The room cannot be found", advice: "The servers keep sending you to one another. Try again in a moment." },
  version: { title: "This page is out of date", advice: "Reload it.", retry: "" },
  "room-full": { title: "The room is full", advice: "Try again when someone has left." },
  "server-full": { title: "The server is full", advice: "Try again in a few minutes." },
  "no-room": { title: "Nobody is playing there", advice: "Check the code, or go to the menu and start a game." },
  emptied: { title: "Everyone has left", advice: "The room has closed. Go to the menu to watch another, or to play.", retry: "" },
  "bad-name": { title: "That name will not do", advice: "Choose another in the menu.", retry: "", quote: true },
  "bad-room": { title: "That is not a room code", advice: "A code is up to 32 letters, digits, - and _. Check it, or ask for the link again.", retry: "" },
  "too-many": { title: "Too many attempts", advice: "The server limits what one address may ask for. Wait a minute, and try again." },
  "try-again": { title: "The room cannot be reached", advice: "The servers have lost touch for a moment. Try again." },
  token: { title: "You need a valid invitation", advice: "Ask whoever runs this game for a new link.", retry: "", quote: true },
  lockstep: { title: "That room is for agents", advice: "It does not run in real time. You can watch it, or choose another.", retry: "" },
  resume: { title: "Your seat is gone", advice: "You were away for too long, or the server no longer has the match. Join again for a new one.", retry: "Join again" },
  timeout: { title: "You were away for too long", advice: "The server heard nothing from this page. Join again for a new seat.", retry: "Join again" },
  replaced: { title: "You are playing somewhere else", advice: "Another tab has taken over your seat. Play on there, or join here as a second player.", retry: "Join again" },
  draining: { title: "The server is stopping", advice: "It may be back in a moment. Join again to play on.", retry: "Join again" },
  crash: { title: "The game crashed", advice: "Tell whoever runs it, and join again for a new match.", retry: "Join again", quote: true },
};

/** @type {Reason} */
const UNKNOWN = { title: "Disconnected", advice: "Try again, and reload the page if it happens again.", quote: true };

/** The end of a session. Its message is for the player. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} [text] the server's own words
   */
  constructor(code, text = "") {
    const { title, advice, retry = "Try again", quote } = Object.hasOwn(REASONS, code) ? REASONS[code] : UNKNOWN;
    const sentence = quote ? text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.!?]$/, "$&.") : "";
    super(`${sentence} ${advice}`.trim());
    this.code = code;
    this.title = title;
    this.retry = retry;
  }

  /** Whether it says nothing of a seat, which may therefore still be had. */
  get passing() { return ["gone", "blocked", "try-again", "too-many", "redirects"].includes(this.code); }
}
