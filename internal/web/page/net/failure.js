// What a player is told when there is no game to be had.

/** The page's own reasons, and the server's `bye` codes: a title, and advice. @type {Record<string, string[]>} */
const REASONS = {
  insecure: ["This page needs HTTPS", "Browsers only allow the game's connection on a secure page. Open this address with https:// in front."],
  gone: ["The server is gone", "It does not answer. It may have stopped, or your network may be down."],
  blocked: ["The game cannot get through", "The server is up, but neither UDP nor a WebSocket reaches it. A firewall, VPN or proxy may be blocking both, or the server may not allow this page's address."],
  garbled: ["The server makes no sense", "It sent something that this page cannot read. Reload the page."],
  redirects: ["The room cannot be found", "The servers keep sending you to one another. Try again in a moment."],
  version: ["This page is out of date", "Reload it."],
  "room-full": ["The room is full", "You can watch, or try again when a seat is free."],
  "server-full": ["The server is full"],
  "no-room": ["Nobody is playing there"],
  "bad-name": ["That name will not do"],
  "bad-room": ["That is not a room code"],
  "too-many": ["Too many attempts"],
  "try-again": ["Try again in a moment"],
  token: ["You need a valid invitation"],
  resume: ["Your seat is gone", "You were away for too long, or the server was restarted."],
  timeout: ["You were away for too long"],
  replaced: ["You are playing somewhere else"],
  draining: ["The server is stopping"],
  crash: ["The game crashed"],
};

/** The end of a session. Its message is for the player. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} [text] the server's own words
   */
  constructor(code, text = "") {
    const [title, advice = ""] = Object.hasOwn(REASONS, code) ? REASONS[code] : ["Disconnected"];
    const sentence = text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.!?]$/, "$&.");
    super(`${sentence} ${advice}`.trim());
    this.code = code;
    this.title = title;
  }
}
