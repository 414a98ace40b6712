// Makes one connection: by WebTransport if it can, and else by WebSocket.

import { Backoff } from "./backoff.js";
import { Failure } from "./failure.js";
import { Close } from "./protocol.js";
import { openWebSocket } from "./websocket.js";
import { openWebTransport } from "./webtransport.js";

/** @typedef {{address: string, pin: string}} Node a server; an empty pin means to verify it by CA */

/**
 * @typedef {object} Link
 * @property {string} transport its name
 * @property {(message: Uint8Array) => void} send on the stream
 * @property {(message: Uint8Array) => void} post as a datagram
 * @property {(code: number) => void} close
 * @property {(receive: (message: Uint8Array, reliable: boolean) => void) => Promise<void>} listen
 *   settles when the connection has ended
 */

const TIMEOUT_MS = 6000;
/** How long WebTransport has to itself, before a WebSocket may overtake it. */
const HEAD_START_MS = 2000;

/** Asks the page's own server where to connect. @returns {Promise<Node>} */
async function locate() {
  try {
    const response = await fetch("info", { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
    const info = await response.json();
    return { address: info.address, pin: info.self_signed ? info.pin : "" };
  } catch {
    throw new Failure("gone");
  }
}

/**
 * A WebSocket cannot be verified by a pin. So it goes to the page's own server
 * as the page did, and to another on loopback in the clear.
 * @param {Node | null} node
 */
function socketAddress(node) {
  if (!node) return new URL("play", location.href).href.replace(/^http/, "ws");
  return `${node.pin && location.protocol === "http:" ? "ws" : "wss"}://${node.address}/play`;
}

/**
 * Returns the first link to open. Each way starts when the one before it has
 * failed or had its head start.
 * @param {((signal: AbortSignal) => Promise<Link>)[]} ways
 */
async function race(ways) {
  const abort = new AbortController();
  const deadline = setTimeout(() => abort.abort(), TIMEOUT_MS);
  /** @type {Promise<Link>[]} */
  const attempts = [];
  /** @type {Link | undefined} */
  let winner;
  for (const open of ways) {
    if (winner || abort.signal.aborted) break;
    const attempt = open(abort.signal).then((link) => {
      if (winner) link.close(Close.hold);
      return (winner ??= link);
    });
    attempts.push(attempt);
    await new Promise((resolve) => {
      setTimeout(resolve, HEAD_START_MS);
      attempt.catch(resolve);
      Promise.any(attempts).then(resolve, resolve);
    });
  }
  try {
    return await Promise.any(attempts);
  } finally {
    clearTimeout(deadline);
    abort.abort();
  }
}

/**
 * Returns what makes the connections of one session: to a node, or else to the
 * server that the page came from.
 * @returns {(node: Node | null) => Promise<Link>}
 */
export function dialer() {
  const udp = new Backoff();
  /** The addresses at which nothing answered last time. @type {Set<string>} */
  const down = new Set();
  return async (node) => {
    if (!isSecureContext) throw new Failure("insecure");
    const to = node ?? (await locate());
    const { address } = to;
    const overTCP = (/** @type {AbortSignal} */ signal) => openWebSocket(socketAddress(node), signal);
    const overUDP = (/** @type {AbortSignal} */ signal) => openWebTransport(to, signal);
    const connect = (/** @type {(typeof overTCP)[]} */ ...ways) => race(ways).catch(() => {
      down.add(address);
      if (ways.length > 1) udp.failed(address, performance.now());
      throw new Failure("blocked"); // a browser gives no reason for a failed handshake
    });

    if (typeof WebTransport === "undefined") return connect(overTCP);
    if (!udp.allows(address, performance.now())) {
      const link = await connect(overTCP);
      if (!down.has(address)) return link;
      link.close(Close.hold); // it was not UDP that failed, so that has its chance again
    }
    const link = await connect(overUDP, overTCP);
    down.delete(address);
    if (link.transport === "WebSocket") udp.failed(address, performance.now());
    else udp.worked(address);
    return link;
  };
}
