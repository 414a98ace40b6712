import { recall, remember } from "./settings.js";

/** This tab's join token, and whether the server asks for one. */
export class Invitation {
  /** Whether the server admits only those who have a token. */
  required = false;

  /** @param {string} token from the address, if it has one */
  constructor(token) {
    if (token) remember("token", token);
    this.token = token || recall("token");
    const { name, room } = claims(this.token);
    /** The name that the token gives, in place of any that is typed. */
    this.name = typeof name === "string" ? name : "";
    /** The only room that it opens, or empty for any. */
    this.room = String(room ?? "");
  }

  /** Forgets a token that the server has refused, unless it was only tried on the wrong room. @param {string} room */
  refused(room) {
    if (this.room && room && this.room.toUpperCase() !== room.toUpperCase()) return;
    remember("token", "");
    this.token = this.name = this.room = "";
  }

  /** Asks the server. If it does not answer, joining will say so. */
  async ask() {
    const info = await fetch("info", { cache: "no-store" }).then((response) => response.json()).catch(() => null);
    this.required = info?.tokens === true;
  }
}

/** What a token says of itself. Only the server can tell whether it is true. @param {string} token @returns {{name?: unknown, room?: unknown}} */
function claims(token) {
  try {
    const bytes = Uint8Array.from(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes)) ?? {};
  } catch {
    return {};
  }
}
