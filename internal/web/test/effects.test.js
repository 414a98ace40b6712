import assert from "node:assert/strict";
import { test } from "node:test";
import { Effects } from "../page/draw/effects.js";

test("a player's points that come close together share one label", () => {
  const effects = new Effects();
  for (let i = 0; i < 12; i++) effects.score({ x: 10 * i, y: 0 }, 10, 0xff0000);
  effects.score({ x: 0, y: 0 }, 1, 0x00ff00);
  effects.score({ x: 900, y: 0 }, 2, 0xff0000);
  effects.advance(0.6);
  effects.score({ x: 0, y: 0 }, 3, 0xff0000);
  const texts = [];
  effects.drawLabels({ fillText: (text) => texts.push(text) }, { scale: 1, toScreen: (x, y) => ({ x, y }) });
  assert.deepEqual(texts, ["+120", "+1", "+2", "+3"]);
});
