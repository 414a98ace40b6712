// What the page's address says, and the links that it gives out.

/** No 0, O, 1, I: a code may be read aloud. 32 letters, so 8 of them are 40 bits. */
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

export function randomCode() {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => LETTERS[byte % LETTERS.length]).join("");
}

/** @param {string} href */
export function readAddress(href) {
  const { searchParams: query, hash } = new URL(href);
  return {
    room: query.get("room") ?? "",
    name: query.get("name"),
    token: new URLSearchParams(hash.slice(1)).get("token") ?? "", // a query would be kept in logs
    spectate: query.has("watch"),
    debug: query.has("debug"),
  };
}

/**
 * The address of a room, with no name or token, so that it is safe to share.
 * @param {string} href @param {string} room empty for the menu
 * @param {boolean} [watch]
 */
export function roomAddress(href, room, watch = false) {
  const url = new URL(href);
  url.hash = "";
  url.search = room ? new URLSearchParams({ room }).toString() + (watch ? "&watch" : "") : "";
  return url.href;
}

/** Whether only this machine can open an address. @param {string} href */
export const isLocal = (href) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(href).hostname);
