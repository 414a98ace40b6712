// Sends datagrams without ever building up a queue of stale ones.

// A browser may tell of a datagram's departure a whole frame late. With its
// default of one on the way, a slow device sends fewer than the game makes.
const ON_THEIR_WAY = 32;

/**
 * Older and newer browsers differ in these names.
 * @typedef {{writable: WritableStream, createWritable?: () => WritableStream, outgoingHighWaterMark?: number, outgoingMaxBufferedDatagrams?: number}} Datagrams
 */

/**
 * Returns a function that posts a datagram. While the browser takes no more,
 * only the newest waits: an input repeats all that the earlier ones said.
 * @param {Datagrams} datagrams
 */
export function poster(datagrams) {
  datagrams["outgoingMaxBufferedDatagrams" in datagrams ? "outgoingMaxBufferedDatagrams" : "outgoingHighWaterMark"] = ON_THEIR_WAY;
  const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
  /** @type {Uint8Array | null} */
  let waiting = null;
  let writing = false;

  async function flush() {
    writing = true;
    while (waiting) {
      const message = waiting;
      waiting = null;
      await writer.write(message).catch(() => {}); // the connection's reader notices its end
    }
    writing = false;
  }

  return (/** @type {Uint8Array} */ message) => {
    waiting = message;
    if (!writing) void flush();
  };
}
