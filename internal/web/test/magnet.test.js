import assert from "node:assert/strict";
import { test } from "node:test";
import { PIXEL } from "../page/net/protocol.js";
import { attract } from "../page/play/magnet.js";

/** At tick 100 its centre is at (0, 0), and it flies to the right at 10 px a tick. */
function pickup(drawnTo) {
  const step = { stepX: 10 * PIXEL, stepY: 0, bendX: 0, bendY: 0 };
  return { entity: { x: -5 * PIXEL, y: -5 * PIXEL, tick: 100, values: [0, 0, 0, drawnTo], ...step }, x: NaN, y: NaN, width: 10, height: 10, ...step };
}

const shipBelow = () => ({ x: 0, y: 100 * PIXEL });

test("a pick-up that the player draws turns to their ship, and is gone once it is there", () => {
  const figure = pickup(1);
  assert.equal(attract(figure, 1, shipBelow, 100, 104.5), false);
  assert.deepEqual([figure.x, figure.y], [-5, 40]);
  assert.equal(attract(figure, 1, shipBelow, 100, 112), true);
});

test("one that a team-mate draws is left alone", () => {
  const figure = pickup(2);
  assert.equal(attract(figure, 1, shipBelow, 100, 112), false);
  assert(Number.isNaN(figure.x));
});
