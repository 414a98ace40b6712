// A link over a WebSocket, for where there is no WebTransport or no UDP.

import { frame, Unframer } from "./framing.js";

/** @import { Link } from "./link.js" */

/** The first byte of each message says what the rest is. */
const Lane = Object.freeze({ stream: 0, datagram: 1, asking: 2, receipt: 3 });
const CLOSE_CODES = 4000;
/** Bytes that may wait to be sent before a datagram is as good as lost. */
const MAX_WAITING = 1024;

/**
 * @param {string} url
 * @param {AbortSignal} signal ends the handshake
 * @returns {Promise<Link>}
 */
export async function openWebSocket(url, signal) {
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  const closed = new Promise((resolve) => socket.addEventListener("close", resolve));
  const abort = () => socket.close();
  signal.addEventListener("abort", abort);
  await new Promise((resolve, reject) => {
    socket.addEventListener("open", resolve);
    closed.then(reject);
  });
  signal.removeEventListener("abort", abort);

  /** @param {number} lane @param {Uint8Array | number[]} bytes */
  function write(lane, bytes) {
    if (socket.readyState === WebSocket.OPEN) socket.send(Uint8Array.of(lane, ...bytes));
  }

  return {
    transport: "WebSocket",
    send: (message) => write(Lane.stream, frame(message)),
    post(message) {
      if (socket.bufferedAmount <= MAX_WAITING) write(Lane.datagram, message);
    },
    close: (code) => socket.close(CLOSE_CODES + code),
    listen: (receive) => new Promise((resolve, reject) => {
      const unframer = new Unframer();
      closed.then(() => resolve());
      socket.addEventListener("message", ({ data }) => {
        const bytes = new Uint8Array(data);
        const [lane] = bytes;
        try {
          if (lane === Lane.stream) for (const message of unframer.push(bytes.subarray(1))) receive(message, true);
          if (lane === Lane.asking) write(Lane.receipt, []);
          if (lane === Lane.asking || lane === Lane.datagram) receive(bytes.subarray(1), false);
        } catch (error) {
          reject(error);
        }
      });
    }),
  };
}
