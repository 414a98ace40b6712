import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "../page/draw/viewport.js";
import { Form, PIXEL, Role } from "../page/net/protocol.js";
import { Camera } from "../page/play/camera.js";

const ways = { right: { x: 1, y: 0 }, down: { x: 0, y: 1 }, left: { x: -1, y: 0 }, up: { x: 0, y: -1 } };

test("a field is turned only if it may be, and then ships fly up or to the right", () => {
  for (const [name, forward] of Object.entries(ways)) {
    const [width, height] = forward.x ? [1920, 1080] : [1080, 1920];
    const box = { left: 10, top: 20, width: height / 2, height: width / 2 };
    assert.equal(new Viewport(box, width, height, 1, { forward }).turned, false, name);
    const view = new Viewport(box, width, height, 1, { forward, mayTurn: true });
    view.moveTo({ x: 300, y: 500 });
    const [from, to] = [view.toScreen(400, 600), view.toScreen(400 + 2 * forward.x, 600 + 2 * forward.y)];
    assert.deepEqual({ x: to.x - from.x, y: to.y - from.y }, forward.x ? ways.up : ways.right, name);
    assert.deepEqual(view.toField(from.x, from.y), { x: 400, y: 600 }, name);
    assert.deepEqual(view.boxToScreen({ x: 300, y: 500, width, height }), { x: 10, y: 20, width: box.width, height: box.height }, name);
  }
});

const catalogue = {
  width: 4000 * PIXEL, height: 3000 * PIXEL, view: { width: 1000 * PIXEL, height: 600 * PIXEL }, kinds: [{ readout: { form: Form.view } }],
};
const client = { catalogue, mirror: { entities: new Map([[9, { id: 9, kind: 0, values: [0, 700, 800, 0] }]]) } };
const ship = (x, y, own = true) => ({ kind: { role: Role.ship }, x, y, width: 60, height: 40, own });

test("the camera follows a ship without a jolt, at any rate of frames", () => {
  for (const rate of [30, 144]) {
    const camera = new Camera();
    camera.follow(client, [ship(1970, 1480)], 0);
    assert.deepEqual(camera.corner, { x: 1500, y: 1200 });
    let last = 0;
    for (let frame = 1; frame <= 2 * rate; frame++) {
      const before = camera.corner.x;
      camera.follow(client, [ship(1970 + (300 * frame) / rate, 1480)], 1 / rate);
      const speed = (camera.corner.x - before) * rate;
      assert.ok(speed > last - 1e-6 && speed < 300.001, `${speed} px/s after ${last}`);
      last = speed;
    }
    assert.ok(Math.abs(camera.corner.x - (2100 - 45)) < 6, `${camera.corner.x} at ${rate} frames a second`);
  }
});

test("the camera stays in the field, keeps the own ship in sight, and with no ship is the server's", () => {
  const camera = new Camera();
  camera.follow(client, [ship(0, 2960)], 0);
  assert.deepEqual(camera.corner, { x: 0, y: 2400 });
  camera.follow(client, [ship(2000, 2960), ship(900, 2960, false)], 0.01);
  assert.equal(camera.corner.x, 1060);
  camera.follow(client, [], 100);
  assert.deepEqual(camera.corner, { x: 700, y: 800 });
});
