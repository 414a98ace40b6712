// On the stream, each message follows its length in 4 bytes.

import { Malformed } from "./msgpack.js";

const MAX_MESSAGE = 16 << 20;

/** @param {Uint8Array} message */
export function frame(message) {
  const framed = new Uint8Array(4 + message.length);
  new DataView(framed.buffer).setUint32(0, message.length);
  framed.set(message, 4);
  return framed;
}

/** Cuts a stream into messages, wherever its chunks end. */
export class Unframer {
  #length = new Uint8Array(4);
  /** What is being filled: the length, or a message. */
  #part = this.#length;
  #filled = 0;

  /** @param {Uint8Array} chunk */
  *push(chunk) {
    for (;;) {
      const n = Math.min(chunk.length, this.#part.length - this.#filled);
      this.#part.set(chunk.subarray(0, n), this.#filled);
      this.#filled += n;
      chunk = chunk.subarray(n);
      if (this.#filled < this.#part.length) return;

      this.#filled = 0;
      if (this.#part === this.#length) {
        const length = new DataView(this.#length.buffer).getUint32(0);
        if (length > MAX_MESSAGE) throw new Malformed(`a message of ${length} bytes is too long`);
        this.#part = new Uint8Array(length);
      } else {
        yield this.#part;
        this.#part = this.#length;
      }
    }
  }
}
