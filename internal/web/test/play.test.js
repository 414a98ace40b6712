import assert from "node:assert/strict";
import { test } from "node:test";
import * as standard from "@msgpack/msgpack";
import { encode } from "../page/net/msgpack.js";
import { Key, PIXEL } from "../page/net/protocol.js";
import { InputLog, RELEASED } from "../page/play/inputlog.js";
import { plainHelm, predict } from "../page/play/prediction.js";
import { catalogue, Model, SHIP } from "./model.js";
import { decodeInGo } from "./peer.js";

/** @import { Frame } from "../page/play/scene.js" */

const draw = () => {};

/** @param {Frame} frame @param {number} id */
const find = (frame, id) => frame.figures.find(({ entity }) => entity.id === id);

/** @param {Frame} frame */
function ship(frame) {
  const figure = find(frame, SHIP);
  assert(figure);
  return { x: figure.x, y: figure.y }; // the next frame changes the figure itself
}

/**
 * Changes direction about five times a second, and returns the ship's longest
 * move along an axis between two frames with no key change between them.
 * @param {Model} model @param {number} turns
 */
function weave(model, turns) {
  let longest = 0;
  while (turns--) {
    model.client.hold({ keys: Math.floor(model.random() * 16) }, model.now);
    let last = ship(model.scene.frame(model.now));
    model.run(5 + Math.floor(model.random() * 400), (frame) => {
      const now = ship(frame);
      longest = Math.max(longest, Math.abs(now.x - last.x), Math.abs(now.y - last.y));
      last = now;
    });
  }
  return longest;
}

for (const [roundTrip, start] of [[2, 1000], [150, 1000], [150, 2 ** 32 - 600], [600, 1000]]) {
  test(`at a steady ${roundTrip} ms, from tick ${start}, turning is predicted exactly`, () => {
    const model = new Model(roundTrip, start);
    model.run(1500, draw);
    weave(model, 200);
    const { pilot, meter } = model.client;
    assert(pilot.checked > 700);
    assert.equal(pilot.corrected, 0);
    assert(meter.lead >= 1 && meter.lead <= 3, `lead ${meter.lead}`);
  });
}

test("the clock follows a link that slows down, and recovers", () => {
  const model = new Model(40);
  for (const roundTrip of [300, 40]) {
    model.roundTrip = roundTrip;
    model.run(8000, draw);
    const { pilot, meter } = model.client;
    const before = pilot.corrected;
    weave(model, 30);
    assert.equal(pilot.corrected, before);
    assert(meter.lead >= 1 && meter.lead <= 3, `lead ${meter.lead} at ${roundTrip} ms`);
  }
});

test("under loss, corrections are eased and the ship ends where the server has it", () => {
  const model = new Model(150);
  model.run(1500, draw);
  model.loss = 0.1;
  const longest = weave(model, 400);
  const { pilot, meter } = model.client;
  assert(pilot.corrected > 5);
  assert(meter.loss > 0.03 && meter.loss < 0.2, `loss ${meter.loss}`);
  // Plain model is 1.6 px a frame, and the smallest correction, if not eased, 3.3 px.
  assert(longest < 3.3, `a jump of ${longest} px`);
  model.client.hold({ keys: 0 }, model.now);
  model.run(2000, draw);
  assert(Math.abs(ship(model.scene.frame(model.now)).x - model.ship.x / PIXEL) < 0.01);
});

test("a correction of 60 px is spread over many frames", () => {
  const model = new Model(150);
  model.run(1500, draw);
  model.ship = { ...model.ship, y: 560 * PIXEL };
  const ys = [500];
  model.run(1000, (frame) => ys.push(ship(frame).y));
  assert(ys.slice(1).every((y, i) => y >= ys[i] && y - ys[i] < 6));
  assert(ys[ys.length - 1] > 559.9);
});

test("the ship and its shot answer in the same frame", () => {
  const model = new Model(150);
  model.run(1508, draw);
  model.client.hold({ keys: Key.right | Key.shoot }, model.now);
  const frame = model.scene.frame(model.now + 1);
  assert(ship(frame).x > 900);
  assert.equal(frame.fired.length, 1);
  assert.deepEqual(frame.figures.map(({ kind }) => kind.name), ["ship", "missile"]);
});

test("a missile meets the ship on screen at the tick at which it does on the server", () => {
  const model = new Model(150);
  model.run(1500, draw);
  model.add(3, 1564, 510, -10); // touches the ship's nose after 60 ticks, and overlaps after 61
  const hit = model.tick + 61;
  /** @type {number[]} */
  const contacts = [];
  let lastX = 0;
  model.run(1000, (frame) => {
    lastX = find(frame, 2)?.x ?? lastX;
    contacts.push(...frame.contacts.map(() => Math.floor(model.client.clock.read(model.now).present)));
  });
  assert.deepEqual(contacts, [hit]);
  assert(lastX > 954 && lastX <= 964, `last drawn at ${lastX}`);
});

test("an enemy moves evenly through lost snapshots", () => {
  const model = new Model(150);
  model.add(2, 1900, 100, -2);
  model.run(1500, draw);
  model.loss = 0.4;
  /** @type {number[]} */
  const xs = [];
  model.run(5000, (frame) => xs.push(find(frame, 2)?.x ?? NaN));
  assert(xs.slice(1).every((x, i) => Math.abs(xs[i] - x - 0.96) < 0.25));
});

test("without timers or frames the heartbeat goes on, and drawing resumes at the present", () => {
  const model = new Model(20);
  model.add(2, 1900, 100, -1);
  const born = model.tick;
  model.run(500, draw);
  model.sent = [];
  model.run(20_000);
  assert.equal(model.sent.length, 100);
  const x = find(model.scene.frame(model.now), 2)?.x ?? NaN;
  assert(Math.abs(1900 - (model.tick - born) - x) < 6, `drawn at ${x}`);
});

test("the server and @msgpack/msgpack read the page's input", () => {
  const model = new Model(150);
  model.run(1000, draw);
  model.client.hold({ keys: Key.up }, model.now);
  const first = model.sent[model.sent.length - 1][5];
  for (const number of [7, 9]) model.client.mirror.moves.note(number);
  model.client.hold({ keys: Key.shoot, moveX: -100, moveY: 7, aim: 1440 }, model.now + 50);
  const input = model.sent[model.sent.length - 1];
  assert.deepEqual(standard.decode(encode(input)), input);
  const [{ "*proto.Input": got }] = decodeInGo([encode(input)]);
  const held = { Keys: Key.shoot, Move: { X: -100, Y: 7 }, Aim: 1440 };
  assert.deepEqual({ ...got, Have: got.Have ?? [] }, {
    Match: 1, States: 1, Complete: 0, Have: [], Moves: { Newest: 9, Missing: 2 ** 32 - 3 }, Clock: first + 3, Held: held, Seq: 65_532,
    Changes: [{ Tick: first, Keys: Key.up, Move: { X: 0, Y: 0 }, Aim: 0 }, { Tick: first + 3, ...held }],
  });
});

test("a moving mouse sends a packet a cycle at most, and a key still goes at once", () => {
  const model = new Model(150);
  model.run(1000, draw);
  model.sent = [];
  for (let ms = 1; ms <= 3000; ms++) {
    model.run(1);
    model.client.hold({ aim: 1 + (ms % 1440), moveX: 1 + (ms % 100) }, model.now);
  }
  const cycles = model.sent.slice(1).map((input) => Math.floor(input[5] / 3)); // the first tilt is like a key
  assert.equal(new Set(cycles).size, cycles.length);
  assert(cycles.length >= 59 && cycles.length <= 61, `${cycles.length} packets in 60 cycles`);
  model.client.hold({ keys: Key.shoot }, model.now);
  assert.equal(model.sent.at(-1)[6], Key.shoot);
});

test("shots keep their pace at any game speed, and a tap is not lost", () => {
  const start = { catalogue, ship: catalogue.kinds[0], tick: 0, at: { x: 0, y: 0 } };
  /** @param {number} speed @param {number} reload @param {number} keys @param {{tick: number, keys: number}[]} changes */
  const ticks = (speed, reload, keys, changes) =>
    predict({ ...start, maps: [], speed, helm: plainHelm(catalogue, reload * speed), input: { ...RELEASED, keys } }, changes.map(({ tick, keys }) => ({ tick, input: { ...RELEASED, keys } })), 40).shots.map(({ tick }) => tick);
  assert.deepEqual(ticks(100, 0, Key.shoot, []), [1, 19, 37]);
  assert.deepEqual(ticks(100, 1, Key.shoot, []), [1, 19, 37]);
  assert.deepEqual(ticks(200, 5, Key.shoot, []), [5, 14, 23, 32]);
  assert.deepEqual(ticks(100, 0, 0, [{ tick: 4, keys: Key.shoot }, { tick: 4, keys: 0 }]), [4]);
});

test("the log of inputs is bounded, and ignores an old acknowledgement", () => {
  const log = new InputLog(65_535);
  for (let i = 1; i <= 40; i++) log.change({ ...RELEASED, keys: i }, i);
  assert.deepEqual([log.pending.length, log.seq], [32, 31]);
  log.acknowledge(2);
  log.acknowledge(65_535);
  assert.deepEqual([log.inForce.keys, log.pending.length], [3, 29]);
});

test("a ship is predicted to stop where its team-mates hold the camera", () => {
  const start = { catalogue, ship: catalogue.kinds[0], tick: 0, at: { x: 0, y: 0 }, maps: [], speed: 100, helm: plainHelm(catalogue, 0) };
  const bounds = { minX: 0, minY: 0, maxX: 100 * PIXEL, maxY: 100 * PIXEL };
  const { path } = predict({ ...start, bounds, input: { ...RELEASED, keys: Key.right | Key.down } }, [], 40);
  assert.deepEqual(path.at(-1), { x: 36 * PIXEL, y: 70 * PIXEL });
});

test("a button that the page lets go is cancelled, and one that the player lets go is not", () => {
  const model = new Model(20);
  model.run(500, draw);
  const sent = () => model.sent.at(-1)[6];
  model.client.hold({ keys: Key.button1 }, model.now);
  model.client.interrupt(model.now);
  assert.equal(sent(), Key.cancel);
  model.client.hold({ keys: Key.button1 }, model.now);
  model.client.hold({ keys: 0 }, model.now);
  assert.equal(sent(), 0);
});
