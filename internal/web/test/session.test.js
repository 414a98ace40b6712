import assert from "node:assert/strict";
import { test } from "node:test";
import * as standard from "@msgpack/msgpack";
import { Failure, REASONS } from "../page/net/failure.js";
import { Session } from "../page/net/session.js";

/** @import { TestContext } from "node:test" */
/** @import { Node } from "../page/net/link.js" */

const WELCOME = [32, 1, "DEN", 1, "Ada", "secret", 50, 20_000, 0, 0];

class FakeLink {
  transport = "fake";
  /** @type {unknown[]} */
  sent = [];
  /** @type {number | null} */
  closed = null;
  /** @type {(message: Uint8Array, reliable: boolean) => void} */
  receive = () => {};
  end = () => {};

  /** @param {Node | null} node */
  constructor(node) { this.node = node; }
  /** @param {Uint8Array} message */
  send(message) { this.sent.push(standard.decode(message)); }
  post() {}
  /** @param {number} code */
  close(code) { this.closed ??= code; this.end(); }
  /** @param {FakeLink["receive"]} receive @returns {Promise<void>} */
  listen(receive) { this.receive = receive; return new Promise((resolve) => (this.end = resolve)); }
  /** @param {unknown[]} message */
  say(message) { this.receive(standard.encode(message), true); }
}

/** Starts a session in virtual time. @param {TestContext} t */
async function start(t, down = "") {
  let now = 0;
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  t.mock.method(performance, "now", () => now);
  const world = {
    down,
    dials: 0,
    /** The addresses at which nothing answers. The page's own is "". @type {string[]} */ silent: [],
    /** @type {FakeLink[]} */ links: [],
    /** @type {string[]} */ heard: [],
    outcome: "running",
    get link() { return this.links[this.links.length - 1]; },
    async pass(ms = 50) {
      for (const end = now + ms; now < end; now += 50) {
        await new Promise(setImmediate);
        t.mock.timers.tick(50);
      }
      await new Promise(setImmediate);
    },
    session: new Session({ name: "Ada", room: "", spectate: false, skin: 3, token: "jwt" }, dial),
  };
  /** @param {Node | null} node @returns {Promise<FakeLink>} */
  async function dial(node) {
    world.dials++;
    if (world.silent.includes(node?.address ?? "")) await new Promise((_, reject) => setTimeout(reject, 6000, new Failure("blocked")));
    if (world.down && (world.down !== "home" || node)) throw new Failure(node ? "blocked" : world.down);
    world.links.push(new FakeLink(node));
    return world.link;
  }
  world.session.run(({ type }) => world.heard.push(type)).then(() => (world.outcome = "left"), (error) => (world.outcome = error.code));
  await world.pass();
  return world;
}

test("leaving gives up the seat", async (t) => {
  const w = await start(t);
  assert.deepEqual(w.link.sent, [[0, 2, 2, "Ada", "", 0, 3, "jwt", ""]]);
  w.link.say(WELCOME);
  w.session.leave();
  assert.deepEqual(w.link.sent.at(-1), [11]);
  w.link.say([33, "left", ""]);
  await w.pass();
  assert.deepEqual([w.outcome, w.link.closed, w.links.length], ["left", 1, 1]);
});

test("a first connection that fails is not tried again", async (t) => {
  assert.equal((await start(t, "blocked")).outcome, "blocked");
});

test("a bye ends the session, with no attempt to resume", async (t) => {
  const w = await start(t);
  w.link.say(WELCOME);
  w.link.say([33, "replaced", "resumed elsewhere"]);
  await w.pass(3000);
  assert.deepEqual([w.outcome, w.links.length], ["replaced", 1]);
});

test("silence resumes the seat, and the old connection is not heard again", async (t) => {
  const w = await start(t);
  const old = w.link;
  old.say(WELCOME);
  await w.pass(1900);
  assert.equal(w.links.length, 1);
  await w.pass(600);
  assert.deepEqual([old.closed, w.session.resuming], [0, true]);
  assert.deepEqual(w.link.sent, [[0, 2, 2, "Ada", "DEN", 0, 3, "jwt", "secret"]]);
  w.link.say(WELCOME);
  old.say([33, "replaced", ""]);
  await w.pass();
  assert.deepEqual([w.outcome, w.session.resuming, w.heard], ["running", false, ["welcome", "welcome"]]);
});

test("resuming goes on for ten minutes", async (t) => {
  const w = await start(t);
  w.link.say(WELCOME);
  w.down = "gone";
  w.link.end();
  await w.pass(599_000);
  assert.equal(w.outcome, "running");
  await w.pass(4100);
  assert.equal(w.outcome, "gone");
  assert.ok(w.dials >= 300 && w.dials <= 420, `${w.dials} attempts`);
});

test("a redirect is followed, and resuming tries the room's home, then the page's server", async (t) => {
  const w = await start(t);
  const home = { address: "127.0.0.1:5000", pin: "ab" };
  w.link.say([34, home.address, home.pin]);
  await w.pass();
  assert.deepEqual([w.link.node, w.link.sent], [home, [[0, 2, 2, "Ada", "", 4, 3, "jwt", ""]]]);
  w.link.say(WELCOME);
  w.link.end();
  await w.pass(200);
  assert.deepEqual([w.link.node, w.link.sent], [home, [[0, 2, 2, "Ada", "DEN", 4, 3, "jwt", "secret"]]]);
  w.link.say(WELCOME);
  w.down = "home";
  w.link.end();
  await w.pass(1000);
  assert.deepEqual([w.link.node, w.link.sent], [null, [[0, 2, 2, "Ada", "DEN", 0, 3, "jwt", "secret"]]]);
});

test("the room of a dead node is found at one that it named, though that still sends players back", async (t) => {
  const w = await start(t);
  const [dead, other] = ["127.0.0.1:5000", "127.0.0.1:5001"];
  w.link.say(WELCOME);
  w.link.say([46, [[other, "ab"]]]);
  w.silent = ["", dead];
  for (let ms = 0; ms < 7500 && w.heard.length < 2; ms += 50) {
    await w.pass();
    if (w.link.node && w.link.closed === null) w.link.say(ms < 6000 ? [34, dead, ""] : WELCOME);
  }
  assert.deepEqual([w.session.resuming, w.session.node?.address, w.heard], [false, other, ["welcome", "welcome"]]);
  assert.deepEqual([w.link.sent[0][4], w.link.sent[0][8]], ["DEN", "secret"]);
  assert.ok(w.dials <= 10, `${w.dials} dials`);
});

test("a refusal that says nothing of the seat does not lose it", async (t) => {
  const w = await start(t);
  w.link.say(WELCOME);
  w.link.end();
  for (const code of ["try-again", "too-many", "resume"]) {
    await w.pass(500);
    assert.equal(w.outcome, "running");
    w.link.say([33, code, ""]);
  }
  await w.pass();
  assert.equal(w.outcome, "resume");
});

test("a redirect that leads nowhere is reported to its sender, once", async (t) => {
  const w = await start(t);
  w.down = "home";
  w.link.say([34, "127.0.0.1:5000", ""]);
  await w.pass();
  assert.deepEqual([w.outcome, w.link.node, w.link.sent], ["running", null, [[0, 2, 2, "Ada", "", 4, 3, "jwt", ""]]]);
  w.link.say([34, "127.0.0.1:5000", ""]);
  await w.pass();
  assert.deepEqual([w.outcome, w.dials], ["blocked", 3]);
});

test("four redirects in a row are the most", async (t) => {
  const w = await start(t);
  for (let i = 0; i < 5; i++) {
    assert.equal(w.outcome, "running");
    w.link.say([34, "127.0.0.1:5000", ""]);
    await w.pass();
  }
  assert.deepEqual([w.outcome, w.links.length], ["redirects", 5]);
});

test("a bad datagram is dropped, and a bad stream message is the end", async (t) => {
  const w = await start(t);
  w.link.say(WELCOME);
  w.link.receive(Uint8Array.of(0xc1), false);
  await w.pass();
  assert.equal(w.outcome, "running");
  w.link.receive(Uint8Array.of(0xc1), true);
  await w.pass();
  assert.equal(w.outcome, "garbled");
});

test("a failure says what to do, and not its title again", () => {
  for (const code of Object.keys(REASONS)) {
    const { title, message } = new Failure(code, REASONS[code].quote ? "a cause" : REASONS[code].title);
    assert.match(message, /\b(try|check|reload|ask|choose|join|open|watch)\b/i, code);
    assert.ok(!message.toLowerCase().includes(title.toLowerCase()), code);
  }
  const { message, retry } = new Failure("token", "the join token has expired");
  assert.deepEqual([message, retry], ["The join token has expired. Ask whoever runs this game for a new link.", ""]);
  assert.equal(new Failure("constructor", "new reason").title, "Disconnected");
});

/** A welcome with the count of requests taken. @param {number} taken */
const counted = (taken, player = 1) => [32, 1, "DEN", player, "Ada", player ? "secret" : "", 50, 20_000, 0, 0, taken];

test("leaving is said, and said again after a break, until the server confirms it", async (t) => {
  const w = await start(t);
  w.link.say(counted(0));
  w.session.leave();
  assert.deepEqual([w.link.sent.at(-1), w.link.closed], [[11], null]);
  await w.pass(3000);
  w.link.say(counted(0));
  assert.deepEqual([w.links.length, w.link.sent.at(-1), w.outcome], [2, [11], "running"]);
  w.link.say([33, "left", ""]);
  await w.pass();
  assert.deepEqual([w.outcome, w.heard], ["left", ["welcome"]]);
});

test("requests and lines cross a break once", async (t) => {
  const w = await start(t);
  w.link.say(counted(7));
  for (const text of ["confirmed", "taken", "lost"]) w.session.request([5, text]);
  w.link.say([43, 8]);
  w.link.say([38, 2, "Bo", "one", 1]);
  await w.pass(3000);
  w.session.request([5, "queued"]);
  assert.deepEqual(w.session.outbox.waiting(5), ["taken", "lost", "queued"]);
  w.link.say(counted(9));
  for (const line of [1, 2]) w.link.say([38, 2, "Bo", "again", line]);
  assert.deepEqual(w.link.sent.slice(1), [[5, "lost"], [5, "queued"]]);
  assert.deepEqual(w.heard, ["welcome", "said", "welcome", "said"]);
});

test("a spectator is told of a line that a break may have swallowed", async (t) => {
  const w = await start(t);
  w.link.say(counted(0, 0));
  w.session.request([5, "lost"]);
  await w.pass(3000);
  w.link.say(counted(0, 0));
  assert.deepEqual([w.link.sent.length, w.heard], [1, ["welcome", "notice", "welcome"]]);
});

test("a spectator shows its mark, and hears each line once for as long as that holds", async (t) => {
  const w = await start(t);
  for (const [mark, said] of [["4.aa", 1], ["4.aa", 1], ["0.bb", 2]]) {
    w.link.say([...counted(0, 0), mark]);
    w.link.say([38, 2, "Bo", "hi", 5]);
    assert.equal(w.heard.filter((type) => type === "said").length, said);
    await w.pass(3000);
    assert.deepEqual(w.link.sent, [[0, 2, 2, "Ada", "DEN", 0, 3, "jwt", "", 0, mark]]);
  }
});
