// One WebTransport connection.

import { Failure } from "./failure.js";
import { frame, Unframer } from "./framing.js";
import { Malformed } from "./msgpack.js";
import { poster } from "./poster.js";

/** @typedef {{address: string, pin: string}} Node a server; an empty pin means to verify it by CA */

/**
 * @typedef {object} Link
 * @property {(message: Uint8Array) => void} send on the stream
 * @property {(message: Uint8Array) => void} post as a datagram
 * @property {(code: number) => void} close
 * @property {(receive: (message: Uint8Array, reliable: boolean) => void) => Promise<void>} listen
 *   settles when the connection has ended
 */

const TIMEOUT_MS = 6000;

// The end of a connection is noticed by its reader alone.
const ignore = () => {};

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

/** @param {Node} node */
async function handshake({ address, pin }) {
  const value = Uint8Array.from(pin.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const options = pin ? { serverCertificateHashes: [{ algorithm: "sha-256", value }] } : {};
  const transport = new WebTransport(`https://${address}/play`, options);
  transport.closed.catch(ignore);
  const timer = setTimeout(() => transport.close(), TIMEOUT_MS);
  try {
    await transport.ready;
    return { transport, stream: await transport.createBidirectionalStream() };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {ReadableStream<Uint8Array>} stream @param {(chunk: Uint8Array) => void} take */
async function drain(stream, take) {
  const reader = stream.getReader();
  for (;;) {
    const chunk = (await reader.read().catch(ignore))?.value;
    if (!chunk) return;
    take(chunk);
  }
}

/**
 * Connects to a node, or else to the server that the page came from.
 * @param {Node | null} node
 * @returns {Promise<Link>}
 */
export async function dial(node) {
  if (!isSecureContext) throw new Failure("insecure");
  if (typeof WebTransport === "undefined") throw new Failure("unsupported");

  // A browser gives no reason for a failed handshake. But /info has just
  // answered over TCP, so it is UDP that does not get through.
  const { transport, stream } = await handshake(node ?? (await locate())).catch(() => {
    throw new Failure("blocked");
  });

  const sender = stream.writable.getWriter();
  return {
    send: (message) => void sender.write(frame(message)).catch(ignore),
    post: poster(transport.datagrams),
    close: (closeCode) => transport.close({ closeCode }),
    async listen(receive) {
      const unframer = new Unframer();
      drain(transport.datagrams.readable, (message) => receive(message, false));
      try {
        await drain(stream.readable, (chunk) => {
          for (const message of unframer.push(chunk)) receive(message, true);
        });
      } catch (error) {
        throw error instanceof Malformed ? new Failure("garbled") : error;
      }
    },
  };
}
