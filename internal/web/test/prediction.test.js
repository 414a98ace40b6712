// Holds the page's prediction to the server's own game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "../page/net/messages.js";
import { positionAt } from "../page/net/records.js";
import { entityOf } from "../page/play/gun.js";
import { plainHelm, predict } from "../page/play/prediction.js";
import { bytes, flights } from "./peer.js";

/** The game time for which a change of speed or weapon is announced. */
const NOTICE = 1800;

for (const { name, speed, match, ticks } of flights()) {
  test(`the ship and every shot are predicted exactly with ${name}`, () => {
    const greeting = parse(bytes(match));
    assert(greeting?.type === "match");
    const { catalogue } = greeting;
    const ahead = Math.floor(NOTICE / speed);
    let compared = 0;
    for (let tick = 0; tick + ahead < ticks.length; tick++) {
      const snapshot = parse(bytes(ticks[tick].snapshot));
      assert(snapshot?.type === "snapshot");
      const helm = snapshot.own?.helm ?? plainHelm(catalogue, snapshot.reload * speed);
      const { x, y, keys } = ticks[tick];
      const start = { catalogue, ship: catalogue.kinds[0], speed, tick, at: { x, y }, helm, keys };
      const coming = ticks.slice(tick + 1, tick + 1 + ahead).map((moment, i) => ({ ...moment, tick: tick + 1 + i }));

      const { path, shots } = predict(start, coming, tick + ahead);
      assert.deepEqual(path.slice(1), coming.map((moment) => ({ x: moment.x, y: moment.y })), `from tick ${tick}`);
      const got = shots.map((shot) => {
        const entity = entityOf(shot, start, 1);
        const later = positionAt(entity, shot.tick + 10);
        return [shot.tick, entity.kind, shot.x, shot.y, later.x, later.y];
      });
      assert.deepEqual(got, coming.flatMap((moment) => (moment.shots ?? []).map((shot) => [moment.tick, ...shot])), `from tick ${tick}`);
      compared += got.length;
    }
    assert(compared > 100, `only ${compared} shots`);
  });
}
