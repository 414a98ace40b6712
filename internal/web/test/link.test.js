import assert from "node:assert/strict";
import { test } from "node:test";
import { dialer } from "../page/net/link.js";

/** @import { TestContext } from "node:test" */

const NODE = { address: "127.0.0.1:5000", pin: "ab" };

/**
 * Stands in for a browser, in virtual time. Each protocol answers after some
 * ms, or never (Infinity), or is refused at once (-1).
 * @param {TestContext} t @param {number} udp @param {number} tcp
 */
function browser(t, udp, tcp) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const net = { udp, tcp, now: 0, handshakes: 0, urls: /** @type {string[]} */ ([]), open: new Set(), dial };
  t.mock.method(performance, "now", () => net.now);
  /** @param {object} connection @param {number} delay @param {() => void} opened @param {() => void} failed */
  function answer(connection, delay, opened, failed) {
    net.open.add(connection);
    if (delay < 0) queueMicrotask(failed);
    else if (delay < Infinity) setTimeout(opened, delay);
  }
  Object.assign(globalThis, {
    isSecureContext: true,
    location: new URL("https://game.test:4242/"),
    WebTransport: class {
      closed = new Promise(() => {});
      datagrams = { writable: new WritableStream() };
      ready = new Promise((resolve, reject) => {
        net.handshakes++;
        this.close = () => (net.open.delete(this), reject(new Error("closed")));
        answer(this, net.udp, () => resolve(null), this.close);
      });
      createBidirectionalStream = () => new TransformStream();
    },
    WebSocket: class extends EventTarget {
      /** @param {string} url */
      constructor(url) {
        super();
        net.urls.push(url);
        answer(this, net.tcp, () => this.dispatchEvent(new Event("open")), () => this.close());
      }
      close() { net.open.delete(this); this.dispatchEvent(new Event("close")); }
    },
  });

  const connect = dialer();
  /** Returns what came of it, and after how long. @returns {Promise<[string, number]>} */
  async function dial() {
    const start = net.now;
    let outcome = "";
    connect(NODE).then((link) => (outcome = link.transport), (error) => (outcome = error.code));
    for (;;) {
      await new Promise(setImmediate);
      if (outcome) return [outcome, net.now - start];
      net.now += 50;
      t.mock.timers.tick(50);
    }
  }
  return net;
}

for (const [name, udp, tcp, outcome, ms] of /** @type {const} */ ([
  ["UDP is used if it answers in time", 1500, 50, "WebTransport", 1500],
  ["slow UDP still beats slower TCP", 2500, 1000, "WebTransport", 2500],
  ["slow UDP is waited for if TCP is refused", 4000, -1, "WebTransport", 4000],
  ["dropped UDP falls back within 3 s, at 300 ms a round trip", Infinity, 900, "WebSocket", 2900],
  ["refused UDP falls back at once", -1, 50, "WebSocket", 50],
  ["silence on both is a failure", Infinity, Infinity, "blocked", 6000],
])) {
  test(name, async (t) => {
    const net = browser(t, udp, tcp);
    assert.deepEqual(await net.dial(), [outcome, ms]);
    assert.equal(net.open.size, outcome === "blocked" ? 0 : 1, "connections left open");
  });
}

test("a browser without WebTransport goes straight to a WebSocket, with TLS", async (t) => {
  const net = browser(t, 0, 50);
  Reflect.deleteProperty(globalThis, "WebTransport");
  assert.deepEqual([await net.dial(), net.urls], [["WebSocket", 50], ["wss://127.0.0.1:5000/play"]]);
});

test("a dead server costs few handshakes, and has UDP again as soon as it is back", async (t) => {
  const net = browser(t, -1, -1);
  for (; net.now < 22_000; net.now += 500) await net.dial();
  assert.equal(net.handshakes, 5);
  net.udp = net.tcp = 50;
  assert.deepEqual([await net.dial(), net.open.size], [["WebTransport", 100], 1]);
});

test("where UDP stays blocked, resuming stops waiting for it", async (t) => {
  const net = browser(t, Infinity, 50);
  await net.dial();
  await net.dial();
  assert.deepEqual(await net.dial(), ["WebSocket", 50]);
});
