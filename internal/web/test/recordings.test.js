import assert from "node:assert/strict";
import { test } from "node:test";
import * as standard from "@msgpack/msgpack";
import { parse } from "../page/net/messages.js";
import { Mirror } from "../page/net/mirror.js";
import { Motion } from "../page/net/motion.js";
import { decode } from "../page/net/msgpack.js";
import { PIXEL } from "../page/net/protocol.js";
import { locate } from "../page/net/records.js";
import { Figure } from "../page/play/figure.js";
import { bytes, record } from "./peer.js";

const { samples, matches } = record();
const greetings = Object.fromEntries(Object.entries(matches).map(([name, deliveries]) => [name, parse(bytes(deliveries.shift()?.message ?? ""))]));

/**
 * Holds the mirror to the Go view, which the checksums hold to what the server has published.
 * @param {Mirror} mirror @param {import("../page/net/messages.js").Kind[]} kinds @param {number[][]} published
 */
function compare({ entities, tick }, kinds, published) {
  assert.equal(entities.size, published.length);
  for (const want of published) {
    const e = entities.get(want[0]);
    assert(e);
    const [at, f] = [new Motion(), new Figure(kinds[e.kind])];
    locate(e, tick, at);
    f.pose(e, at, tick);
    const lengths = [f.width, f.height, (f.hitbox ?? f).width, (f.hitbox ?? f).height].map((pixels) => Math.round(pixels * PIXEL));
    const off = (f.angle / (2 * Math.PI)) * 256 - want[8];
    const angle = Math.abs(off - 256 * Math.round(off / 256)) <= 1 ? want[8] : f.angle; // drawn by floats, so only near
    assert.equal([e.id, e.kind, at.x, at.y, f.stepX, f.stepY, e.health, e.look, angle, ...e.values, ...lengths].join(), want.join());
  }
}

/** @param {Mirror} mirror @param {string} message */
function apply(mirror, message) {
  const m = parse(bytes(message));
  assert(m?.type === "state" || m?.type === "snapshot");
  return (m.type === "state" ? mirror.applyState(m) : mirror.applySnapshot(m)) ?? [];
}

for (const [name, deliveries] of Object.entries(matches)) {
  test(`the mirror equals the Go client's view through ${name}`, () => {
    const events = [];
    const greeting = greetings[name];
    assert(greeting?.type === "match");
    const mirror = new Mirror(greeting.catalogue.kinds);
    for (const { message, complete, have, moves, published } of deliveries) {
      events.push(...apply(mirror, message).map(({ value }) => value));
      assert.equal(mirror.broken, false);
      assert.deepEqual([mirror.complete >>> 0, mirror.have, mirror.moves.elements], [complete, have ?? [], moves ?? []]);
      if (published) compare(mirror, greeting.catalogue.kinds, published);
    }
    assert(mirror.whole && deliveries.filter((d) => d.published).length > 10);
    const made = deliveries[deliveries.length - 1].events;
    assert.deepEqual(events.sort((a, b) => a - b), Array.from({ length: made }, (_, i) => i), "each event comes once");
  });
}

test("the recordings hold what they are named for", () => {
  /** @param {string} name */
  const messages = (name) => matches[name].map(({ message }) => parse(bytes(message)));
  /** @param {string} name */
  const snapshots = (name) => messages(name).filter((m) => m?.type === "snapshot");
  assert(snapshots("pieces under loss").some((s) => s.left > 0));
  assert(matches["pieces under loss"].some(({ have }) => (have?.length ?? 0) >= 3));
  assert(matches["pieces under loss"].some(({ moves }) => moves && moves[0] > 40 && moves[1] !== 0));
  assert(snapshots("homing under loss").filter((s) => s.changes.includes(-5) && s.changes.includes(-6)).length > 30);
  assert(messages("resuming").filter((m) => m?.type === "state").length > 2);
  for (const counter of /** @type {const} */ (["tick", "from"])) {
    const values = matches["wrapping counters"].map(({ message }) => Object(parse(bytes(message)))[counter]);
    assert(values.some((v) => v > 2 ** 31) && values.some((v) => v < 2 ** 31), counter);
  }
});

test("the recordings of bullets hold every part of a course, and changes of it", () => {
  const mirror = new Mirror(Object(greetings.bullets).catalogue.kinds);
  for (const { message } of matches.bullets) apply(mirror, message);
  const rows = [...mirror.entities.values()].flatMap((e) => e.trajectory?.row ?? []);
  for (const column of /** @type {const} */ (["turn", "turnFor", "accel", "limit", "driftX", "pullY", "age", "serial", "width", "angle"])) {
    assert(rows.some((row) => row[column] !== 0), column);
  }
});

test("a checksum finds a record that is off by one unit", () => {
  const mirror = new Mirror();
  for (const { message } of matches["a clean link"]) {
    for (const [id, e] of mirror.entities) mirror.entities.set(id, { ...e, x: e.x + 1 });
    apply(mirror, message);
  }
  assert(mirror.broken);
});

test("@msgpack/msgpack reads every message of both ends as the page does", () => {
  const all = [...samples, ...Object.values(matches).flatMap((deliveries) => deliveries.map((d) => d.message))];
  const types = new Set();
  for (const message of all) {
    const value = standard.decode(bytes(message));
    assert.deepEqual(decode(bytes(message)), value);
    types.add(Object(value)[0]);
  }
  assert.deepEqual([...types], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 46]);
});

const moment = {
  match: 7, tick: 4e9, mode: 2, from: 70_000, span: 2, changes: [-5, 0],
  events: [{ offset: 1, name: 1, age: 2, value: 20, player: 3, kind: 0, x: -7, y: 300, entity: 9 }],
};

/** A value without its fields that are zero or empty, so that a new field of the catalogue needs no line here. */
function withoutZeros(value) {
  if (Array.isArray(value)) return value.map(withoutZeros);
  if (typeof value !== "object" || value === null) return value;
  const filled = (v) => (v && typeof v === "object" ? Object.keys(v).length > 0 : v);
  return Object.fromEntries(Object.entries(value).map(([name, v]) => [name, withoutZeros(v)]).filter(([, v]) => filled(v)));
}

/** @param {Uint8Array} encoded */
function read(encoded) {
  const message = parse(encoded);
  return message?.type === "match" ? { ...message, catalogue: withoutZeros(message.catalogue) } : message;
}

const EXPECTED = [
  { type: "welcome", version: 1, room: "DEN", player: 2, name: "Zoë 🚀", resume: "secret", step: 50, hold: 20_000, flags: 8, seq: 65535, taken: 9, chatMark: "4.9f" },
  { type: "bye", code: "room-full", text: "all 4 seats are taken" },
  { type: "redirect", address: "[::1]:4242", pin: "9f2c" },
  {
    type: "room", speed: 200, wave: 3, host: 1, countdown: 5000, spectators: 6, length: 36_000, revive: true, respawns: [],
    awaited: [2], waits: 600_000, stops: 60_000,
    seats: [{ player: 1, name: "Ada", skin: 4, ready: true, away: false }, { player: 2, name: "Bo", skin: 1, ready: false, away: true }],
  },
  {
    type: "match", match: 7,
    catalogue: {
      width: 1920 * PIXEL, height: 1080 * PIXEL, seats: 4, shipSpeed: 20_000, events: ["wave", "damaged"],
      kinds: [
        { name: "ship", role: 1, width: 64 * PIXEL, height: 30 * PIXEL, health: 100, looks: [{ colour: 0x4de1ff, rows: ["#+.", "-o#"] }] },
        { name: "missile", role: 2, width: 16 * PIXEL, height: 8 * PIXEL },
        { name: "basic", role: 3, width: 40 * PIXEL, height: 40 * PIXEL, health: 30, looks: [{ shape: "ring", colour: 0xff0000 }] },
      ],
    },
  },
  { type: "state", ...moment },
  { type: "said", player: 1, name: "Ada", text: "<b>hi</b>", line: 12 },
  { type: "notice", code: "denied", text: "only the host may pause" },
  { type: "snapshot", ...moment, ack: 300, lead: -2, reload: 17, own: { x: 2 ** 40, y: 5, helm: null }, left: 4, checksum: 0 },
  { type: "pong", stamp: 5 },
  { type: "standings", match: 7, outcome: 2, wave: 3, rows: [{ player: 1, name: "Ada", skin: 4, score: 300 }] },
  { type: "taken", count: 9 },
  { type: "workbench", slow: false, marked: true, problem: "boss.go:3" },
  { type: "nodes", nodes: [{ address: "[::1]:4242", pin: "9f2c" }] },
];

test("every element of the server's messages lands in its field", () => {
  assert.deepEqual(samples.map((m) => read(bytes(m))).filter(Boolean), EXPECTED);
});

test("elements and types of a later version are passed over", () => {
  const grown = samples.map((m) => standard.encode([.../** @type {unknown[]} */ (decode(bytes(m))), [["new"], null]]));
  assert.deepEqual(grown.map(read).filter(Boolean), EXPECTED);
  assert.equal(parse(standard.encode([99, "new"])), null);
});
