import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "../page/draw/viewport.js";
import { stickKeys, turnKeys } from "../page/input/directions.js";
import { readPads } from "../page/input/gamepad.js";
import { Key } from "../page/net/protocol.js";
import { isLocal, randomCode, readAddress, roomAddress } from "../page/ui/address.js";

const { up, down, left, right, shoot } = Key;

test("a stick has eight directions and a dead zone", () => {
  const around = Array.from({ length: 8 }, (_, i) => stickKeys(Math.cos((i * Math.PI) / 4 + 0.3), Math.sin((i * Math.PI) / 4 + 0.3), 0.5));
  assert.deepEqual(around, [right, right | down, down, down | left, left, left | up, up, up | right]);
  assert.equal(stickKeys(0.3, 0.3, 0.5), 0);
});

test("gamepads add up", () => {
  /** @param {number[]} axes @param {number[]} held */
  const pad = (axes, held) => ({ axes, buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: held.includes(i) })) });
  assert.deepEqual(readPads([null, pad([-1, 0], [7]), pad([0.1, 0.1], [12, 9])], 0), { keys: left | shoot | up, start: true });
  assert.deepEqual(readPads([{ axes: [], buttons: [] }], 0), { keys: 0, start: false });
  assert.equal(readPads([pad([], [1, 6])], 0).keys, shoot);
  assert.equal(readPads([pad([], [1, 4])], Key.button1 | Key.button4).keys, Key.button1 | Key.button4);
  assert.equal(readPads([pad([], [6, 2])], Key.button1).keys, Key.button1 | shoot);
});

test("on an upright screen a key moves the ship the way that it points", () => {
  const view = new Viewport({ left: 0, top: 0, width: 540, height: 960 }, 1920, 1080, 1);
  assert.deepEqual([view.turned, view.scale], [true, 0.5]);
  /** @type {Record<number, number[]>} */
  const steps = { [up]: [0, -1], [down]: [0, 1], [left]: [-1, 0], [right]: [1, 0] };
  for (const key of [up, down, left, right]) {
    const [dx, dy] = steps[turnKeys(key)];
    const [from, to] = [view.toScreen(100, 100), view.toScreen(100 + 2 * dx, 100 + 2 * dy)];
    assert.deepEqual([to.x - from.x, to.y - from.y], steps[key]);
  }
  assert.equal(turnKeys(shoot | Key.button4), shoot | Key.button4);
});

test("a wide window centres the field", () => {
  const view = new Viewport({ left: 0, top: 50, width: 1000, height: 270 }, 1920, 1080, 1);
  assert.deepEqual([view.turned, view.screen], [false, { left: 260, top: 50, width: 480, height: 270 }]);
});

test("a link to share holds the room alone", () => {
  const href = "https://play.example:4242/?room=den&name=Zo%C3%AB&token=secret&watch#x";
  assert.deepEqual(readAddress(href), { room: "den", name: "Zoë", token: "secret", spectate: true, debug: false });
  assert.equal(roomAddress(href, "DEN"), "https://play.example:4242/?room=DEN");
  assert.equal(roomAddress(href, ""), "https://play.example:4242/");
  assert.deepEqual([href, "http://127.0.0.1:1/", "http://[::1]/", "http://localhost/"].map(isLocal), [false, true, true, true]);
  assert.match(randomCode(), /^[A-Z2-9]{8}$/);
});
