import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { poster } from "../page/net/poster.js";

test("while the browser takes no datagrams, only the newest waits", async () => {
  /** @type {number[]} */
  const sent = [];
  let release = () => {};
  const stall = new Promise((resolve) => (release = () => resolve(null)));
  const post = poster({
    writable: new WritableStream({
      async write(message) {
        sent.push(message[0]);
        await stall;
      },
    }),
  });
  for (let i = 1; i <= 100; i++) post(Uint8Array.of(i));
  release();
  await setImmediate();
  post(Uint8Array.of(101));
  await setImmediate();
  assert.deepEqual(sent, [1, 100, 101]);
});
