import assert from "node:assert/strict";
import { test } from "node:test";
import * as standard from "@msgpack/msgpack";
import { frame, Unframer } from "../page/net/framing.js";
import { parse } from "../page/net/messages.js";
import { decode, encode, Malformed } from "../page/net/msgpack.js";
import { Mirror } from "../page/net/mirror.js";
import { applyChanges } from "../page/net/records.js";

const edges = [0, 15, 16, 31, 32, 127, 128, 255, 256, 65535, 65536];

test("encoding gives the standard package's bytes", () => {
  const values = [null, true, false, 2 ** 32 - 1, "é🚀", ...edges, ...edges.map((n) => "x".repeat(n)), Array(15).fill(1), Array(16).fill([])];
  for (const value of values) assert.deepEqual(encode(value), standard.encode(value));
  for (const value of [-1, 0.5, 2 ** 32, NaN]) assert.throws(() => encode(value), RangeError);
});

test("decoding reads every width", () => {
  const numbers = [...edges, 2 ** 31, 2 ** 32, 2 ** 53 - 1].flatMap((n) => [n, 0 - n]);
  for (const value of [...numbers, "\ufeffx", ...edges.map((n) => "x".repeat(n)), ...edges.map((n) => Array(n).fill(null))]) {
    assert.deepEqual(decode(standard.encode(value)), value);
  }
});

test("bad bytes are refused with their cause", () => {
  for (const [hex, cause] of /** @type {[string, RegExp][]} */ ([
    ["", /cut short/], ["ddffffffff", /cut short/], ["dbffffffff", /cut short/], ["cd01", /cut short/],
    ["91".repeat(100_000), /nested/], ["0101", /follow/], ["a1ff", /UTF-8/], ["cf0020000000000000", /2\^53/],
    ["c400", /0xc4/], ["dfffffffff", /cut short/], ["ca00000000", /0xca/],
  ])) {
    assert.throws(() => decode(Buffer.from(hex, "hex")), (error) => error instanceof Malformed && cause.test(error.message));
  }
  for (const message of [5, [32, "one"], [36, 1, []], [36, 1, { Seats: "4" }], [36, 1, { Kinds: [7] }], [35, 1, 1, 1, 1, 1, 7], [37, 1, 1, 1, 0, 0, ["x"]]]) {
    assert.throws(() => parse(standard.encode(message)), Malformed);
  }
  const moves = (/** @type {number} */ count, /** @type {number} */ width) => [18, -4, 1, count, 1, 0, 0, width, ...new Array(12).fill(0)];
  for (const changes of [[1, 7, 1], [1, -4, 1], moves(1, 25), moves(2 ** 50, 0), [2, -5, 256, -128]]) {
    assert.throws(() => applyChanges(new Mirror(), changes), Malformed);
  }
});

test("a change to an entity that is not there is reported, and the rest applied", () => {
  const mirror = new Mirror();
  assert.equal(applyChanges(mirror, [1, 1, 30, 0, 1, 4, 1, 2]), false);
  assert.deepEqual([...mirror.entities.keys()], [2]);
});

test("messages survive any cut of the stream", () => {
  const messages = [Uint8Array.of(1), new Uint8Array(0), new Uint8Array(300).fill(7), Uint8Array.of(2, 3)];
  const stream = Buffer.concat(messages.map(frame));
  for (let size = 1; size <= stream.length; size++) {
    const unframer = new Unframer();
    const got = [];
    for (let at = 0; at < stream.length; at += size) got.push(...unframer.push(stream.subarray(at, at + size)));
    assert.deepEqual(got, messages);
  }
  assert.throws(() => [...new Unframer().push(Uint8Array.of(1, 0, 0, 1))], Malformed);
});
