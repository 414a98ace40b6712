// Holds the page's prediction to the server's own game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "../page/net/messages.js";
import { positionAt } from "../page/net/records.js";
import { entityOf } from "../page/play/gun.js";
import { plainHelm, predict } from "../page/play/prediction.js";
import { bytes, flights } from "./peer.js";

/** The game time for which a change of speed or weapon is announced. */
const LOADOUT_DELAY = 1800;

/** An input as Go writes it in JSON. */
const inputOf = ({ Keys, Move, Aim }) => ({ keys: Keys, moveX: Move.X, moveY: Move.Y, aim: Aim });

for (const { name, speed, match, ticks } of flights()) {
  test(`the ship and every shot are predicted exactly with ${name}`, () => {
    const greeting = parse(bytes(match));
    assert(greeting?.type === "match");
    const { catalogue } = greeting;
    const ahead = Math.floor(LOADOUT_DELAY / speed);
    const moments = ticks.map((moment, tick) => {
      const snapshot = parse(bytes(moment.snapshot));
      const helm = snapshot.own?.helm ?? plainHelm(catalogue, snapshot.reload * speed);
      // The world counts its ticks from 1.
      const maps = (moment.maps ?? []).map(([kind, age, pace]) => ({ map: catalogue.kinds[kind].readout.map, age: age + pace, pace }));
      maps.sort((a, b) => b.pace - a.pace);
      return { tick, maps, at: { x: moment.x, y: moment.y }, input: inputOf(moment.input), helm, shots: moment.shots ?? [] };
    });
    let compared = 0;
    for (const moment of moments.slice(0, -ahead)) {
      const start = { ...moment, catalogue, ship: catalogue.kinds[0], speed };
      const coming = moments.slice(moment.tick + 1, moment.tick + 1 + ahead);
      const from = `from tick ${moment.tick}`;

      const { path, shots, flight, protection } = predict(start, coming, moment.tick + ahead);
      assert.deepEqual(path.slice(1).map(({ x, y }) => ({ x, y })), coming.map(({ at }) => at), from);
      assert.deepEqual([flight, protection], [coming.at(-1).helm.flight, coming.at(-1).helm.protection], from);
      const got = shots.map((shot) => {
        const entity = entityOf(shot, start, 1);
        const [born, later] = [positionAt(entity, shot.tick), positionAt(entity, shot.tick + 10)];
        return [shot.tick, entity.kind, born.x, born.y, later.x, later.y];
      });
      const want = coming.flatMap(({ tick, shots }) => shots.map((shot) => [tick, ...shot]));
      assert.deepEqual(got.map((shot, i) => shot.slice(0, want[i]?.length)), want, from);
      compared += got.length;
    }
    assert(compared > 100, `only ${compared} shots`);
  });
}
