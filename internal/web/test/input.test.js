import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "../page/draw/viewport.js";
import { Bindings } from "../page/input/bindings.js";
import { aimOf, moveOf, stickKeys, wayOf } from "../page/input/directions.js";
import { Gamepads } from "../page/input/gamepad.js";
import { Keyboard } from "../page/input/keyboard.js";
import { Thumbs } from "../page/input/thumbs.js";
import { readCatalogue } from "../page/net/catalogue.js";
import { Key } from "../page/net/protocol.js";
import { isLocal, randomCode, readAddress, roomAddress } from "../page/ui/address.js";

const { up, down, left, right, shoot } = Key;

test("a stick has eight directions and a dead zone", () => {
  const around = Array.from({ length: 8 }, (_, i) => stickKeys(Math.cos((i * Math.PI) / 4 + 0.3), Math.sin((i * Math.PI) / 4 + 0.3), 0.5));
  assert.deepEqual(around, [right, right | down, down, down | left, left, left | up, up, up | right]);
  assert.equal(stickKeys(0.3, 0.3, 0.5), 0);
});

const pad = (axes, held, more = {}) => ({
  index: 0, id: "pad", mapping: "standard", axes, buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: held.includes(i) })), ...more,
});

test("gamepads add up", () => {
  const pads = new Gamepads();
  pads.read([pad([0, 0], [])], 0);
  assert.deepEqual(pads.read([pad([-1, 0], [7]), null, pad([0.1, 0.1], [12, 9], { index: 2 })], 0), { keys: left | shoot | up, move: null, aim: null, start: true });
  assert.deepEqual(pads.read([pad([], [], { buttons: [] })], 0), { keys: 0, move: null, aim: null, start: false });
  assert.equal(pads.read([pad([], [1, 6])], 0).keys, shoot);
  assert.equal(pads.read([pad([], [1, 4])], Key.button1 | Key.button4).keys, Key.button1 | Key.button4);
  assert.equal(pads.read([pad([], [6, 2])], Key.button1).keys, Key.button1 | shoot);
});

test("an axis or a switch that rests at its end holds nothing", () => {
  const pads = new Gamepads();
  const read = (axes, held = [0]) => pads.read([pad(axes, held, { mapping: "" })], 0).keys;
  assert.equal(read([0, -1]), 0);
  assert.equal(read([1, -1]), right);
  assert.deepEqual([-0.5, 0, 0.5, 1, 0, -1].map((pedal) => read([0, pedal])), [0, 0, 0, 0, 0, 0]);
  for (let frame = 0; frame < 20; frame++) read([0, 0], []);
  assert.equal(read([0, -1]), up | shoot, "a stick that was pushed when the pad was found");
  assert.equal(pads.read([pad([0, -1], [], { id: "another in its place" })], 0).keys, 0);
});

/** A keyboard in a window of its own. */
function keyboard() {
  const window = new EventTarget();
  const control = class {};
  Object.assign(globalThis, {
    addEventListener: window.addEventListener.bind(window), HTMLInputElement: control, HTMLSelectElement: control, HTMLButtonElement: control,
  });
  const heard = { keys: 0, commands: [], send: (type, fields) => window.dispatchEvent(Object.assign(new Event(type), fields)) };
  const board = new Keyboard({ keyOf: (code) => (code === "KeyW" ? up : 0) }, {
    active: () => true, changed: () => (heard.keys = board.keys), lost: () => (heard.keys = 0), command: (name) => heard.commands.push(name),
  });
  return heard;
}

test("commands work on every layout", () => {
  for (const [layout, key, code, want] of [
    ["Russian", "з", "KeyP", ["pause"]], ["Russian", "Е", "KeyT", ["chat"]], ["Russian", "ё", "Backquote", ["debug"]],
    ["Greek", "μ", "KeyM", ["mute"]], ["Korean", "Process", "KeyP", ["pause"]],
    ["Dvorak", "p", "KeyR", ["pause"]], ["Dvorak", "l", "KeyP", []], ["French", "m", "Semicolon", ["mute"]], ["French", ",", "KeyM", []],
  ]) {
    const board = keyboard();
    board.send("keydown", { key, code });
    assert.deepEqual(board.commands, want, `${layout} ${key}`);
  }
});

test("a key is let go when the system takes the keyboard", () => {
  for (const [type, fields] of [["keydown", { key: "Meta", metaKey: true }], ["keyup", { key: "Meta" }], ["contextmenu"], ["compositionstart"]]) {
    const board = keyboard();
    board.send("keydown", { key: "ц", code: "KeyW" });
    assert.equal(board.keys, up);
    board.send(type, fields);
    assert.equal(board.keys, 0, type);
  }
});

test("a thumb rolls between Fire and a button, and the stick's presses none", () => {
  const thumbs = new Thumbs();
  thumbs.put(1, { x: 100, y: 300, left: true, button: 0 });
  thumbs.put(2, { x: 700, y: 300, left: false, button: 0 });
  assert.equal(thumbs.held.keys, shoot);
  thumbs.put(2, { x: 620, y: 300, left: false, button: Key.button1 });
  assert.equal(thumbs.held.keys, shoot | Key.button1);
  thumbs.put(2, { x: 400, y: 300, left: true, button: 0 });
  thumbs.put(1, { x: 620, y: 300, left: false, button: Key.button1 });
  assert.equal(thumbs.held.keys, shoot | right);
  thumbs.lift(2);
  assert.equal(thumbs.held.keys, right);
});

test("on a turned screen a direction is the way that it points", () => {
  for (const [width, height, forward] of [[540, 960, { x: 1, y: 0 }], [540, 960, { x: -1, y: 0 }]]) {
    const view = new Viewport({ left: 0, top: 0, width, height }, 1920, 1080, 1, { mayTurn: true, forward });
    assert.deepEqual([view.turned, view.scale], [true, 0.5]);
    for (const way of [up, down, left, right, up | left].map(wayOf)) {
      const { x, y } = view.direction(way.x, way.y);
      const [from, to] = [view.toScreen(100, 100), view.toScreen(100 + 2 * x, 100 + 2 * y)];
      assert.deepEqual({ x: to.x - from.x, y: to.y - from.y }, way);
    }
  }
});

const twinStick = { analog: true, aim: true };

test("a pad's left stick moves by degrees, and its right one aims and then fires", () => {
  const pads = new Gamepads();
  const read = (...axes) => {
    const { keys, move, aim } = pads.read([pad(axes, [])], 0, twinStick);
    return [keys, move && moveOf(move), aim && aimOf(aim)];
  };
  assert.deepEqual(read(0.1, -0.1, 0.2, 0.2), [0, null, null]);
  assert.deepEqual(read(0.575, 0, 0, 0.5), [0, { moveX: 50, moveY: 0 }, 361]);
  assert.deepEqual(read(-1, 1, 0.6, -0.6), [shoot, { moveX: -71, moveY: 71 }, 1261]);
  assert.deepEqual(read(0, 0, 1, -0.001), [shoot, null, 1]);
  assert.deepEqual(pads.read([pad([0, 0, 1, 1], [])], 0), { keys: 0, move: null, aim: null, start: false }, "in a game with no aim");
});

test("two thumbs are two sticks, and the one that aims presses no button", () => {
  const thumbs = Object.assign(new Thumbs(), { controls: twinStick });
  thumbs.put(1, { x: 100, y: 300, left: true, button: 0 });
  thumbs.put(2, { x: 700, y: 300, left: false, button: 0 });
  assert.equal(thumbs.held.keys, 0, "before it points anywhere");
  thumbs.put(1, { x: 100, y: 277.5, left: true, button: 0 });
  thumbs.put(2, { x: 620, y: 300, left: false, button: Key.button1 });
  assert.deepEqual([thumbs.held.keys, moveOf(thumbs.held.move), aimOf(thumbs.held.aim)], [shoot, { moveX: 0, moveY: -50 }, 721]);
  thumbs.lift(2);
  thumbs.put(3, { x: 620, y: 300, left: false, button: Key.button1 });
  assert.deepEqual([thumbs.held.keys, thumbs.held.aim], [shoot | Key.button1, null]);
});

test("a game names its keys, and a player's changes are kept for that game", () => {
  const game = (Title) => readCatalogue({
    Title, Controls: { Fire: "Z X" }, Buttons: [{ Key: Key.button1, Label: "Bomb" }, { Key: Key.button2, Label: "Focus", Default: "Shift 1" }],
  });
  const stored = new Map();
  const open = (title) => {
    const bindings = new Bindings((name) => stored.get(name) ?? "", (name, text) => stored.set(name, text));
    bindings.use(game(title));
    return bindings;
  };
  const keys = (bindings) => ["KeyZ", "KeyX", "KeyJ", "Space", "ShiftRight", "Digit1", "KeyW"].map((code) => bindings.keyOf(code));
  const usual = [shoot, shoot, Key.button1, 0, Key.button2, Key.button2, up];
  assert.deepEqual(keys(open("one")), usual);
  open("one").bind(Key.button1, 0, "ShiftLeft");
  open("one").bind(up, 0, "");
  open("one").bind(shoot, 2, "Space");
  assert.deepEqual(keys(open("one")), [shoot, shoot, 0, shoot, Key.button1, Key.button2, 0]);
  assert.deepEqual(keys(open("two")), usual);
  open("one").reset();
  assert.deepEqual(keys(open("one")), usual);
  for (const damaged of ["null", "{", '{"16": 7}', '{"16": "KeyQ"}']) {
    stored.set("one", damaged);
    assert.deepEqual(keys(open("one")), usual, damaged);
  }
});

test("a wide window centres the field", () => {
  const view = new Viewport({ left: 0, top: 50, width: 1000, height: 270 }, 1920, 1080, 1);
  assert.deepEqual([view.turned, view.screen], [false, { left: 260, top: 50, width: 480, height: 270 }]);
});

test("a link to share holds the room alone", () => {
  const href = "https://play.example:4242/?room=den&name=Zo%C3%AB&token=logged&watch#token=secret";
  assert.deepEqual(readAddress(href), { room: "den", name: "Zoë", token: "secret", spectate: true, debug: false });
  assert.equal(roomAddress(href, "DEN"), "https://play.example:4242/?room=DEN");
  assert.equal(roomAddress(href, ""), "https://play.example:4242/");
  assert.deepEqual([href, "http://127.0.0.1:1/", "http://[::1]/", "http://localhost/"].map(isLocal), [false, true, true, true]);
  assert.match(randomCode(), /^[A-Z2-9]{8}$/);
});
