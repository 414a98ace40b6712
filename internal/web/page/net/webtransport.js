// A link over WebTransport, which is UDP.

import { frame, Unframer } from "./framing.js";
import { poster } from "./poster.js";

/** @import { Link, Node } from "./link.js" */

// The end of a connection is noticed by its reader alone.
const ignore = () => {};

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
 * @param {Node} node
 * @param {AbortSignal} signal ends the handshake
 * @returns {Promise<Link>}
 */
export async function openWebTransport({ address, pin }, signal) {
  const value = Uint8Array.from(pin.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const options = pin ? { serverCertificateHashes: [{ algorithm: "sha-256", value }] } : {};
  const transport = new WebTransport(`https://${address}/play`, options);
  transport.closed.catch(ignore);
  const abort = () => transport.close();
  signal.addEventListener("abort", abort);
  const stream = await transport.ready.then(() => transport.createBidirectionalStream());
  signal.removeEventListener("abort", abort);

  const sender = stream.writable.getWriter();
  return {
    transport: "WebTransport",
    send: (message) => void sender.write(frame(message)).catch(ignore),
    post: poster(transport.datagrams),
    close: (closeCode) => transport.close({ closeCode }),
    async listen(receive) {
      const unframer = new Unframer();
      drain(transport.datagrams.readable, (message) => receive(message, false));
      await drain(stream.readable, (chunk) => {
        for (const message of unframer.push(chunk)) receive(message, true);
      });
    },
  };
}
