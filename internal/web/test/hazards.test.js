// What is drawn is what hurts. The real game plays each kind of hazard against a
// dodging ship, and the page draws each tick from snapshots that are a round trip old.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "../page/net/messages.js";
import { Mirror } from "../page/net/mirror.js";
import { PIXEL, Role } from "../page/net/protocol.js";
import { Client } from "../page/play/client.js";
import { AT_REST } from "../page/play/flight.js";
import { Scene } from "../page/play/scene.js";
import { bytes, hazards } from "./peer.js";

/** The ticks from a snapshot to the present, at a round trip of 150 ms. With the wait for the next it is up to 14. */
const DELAY = 12;
/** Hazards further from the ship than this may still be easing towards their place. */
const NEAR = 70;

/** Yields the figures of each tick. The page knows its own keys, so its ship is where the server will have it. */
function* watch({ match, first, ticks }) {
  const { catalogue } = parse(bytes(match));
  const client = Object.assign(new Client({}), { catalogue, mirror: new Mirror(catalogue.kinds), welcome: { player: 1 } });
  const path = ticks.map(({ ship }) => ({ x: ship.x * PIXEL, y: ship.y * PIXEL }));
  Object.assign(client.pilot, { start: { tick: first }, predict: () => ({ path, shots: [], flight: AT_REST, protection: 0 }) });
  const scene = new Scene(client);
  for (let i = DELAY; i < ticks.length; i++) {
    for (const message of ticks[i - DELAY].messages.map((m) => parse(bytes(m)))) {
      client.mirror[message.type === "state" ? "applyState" : "applySnapshot"](message);
    }
    client.clock.read = () => ({ seen: first + i - DELAY, present: first + i });
    scene.frame((i * 1000) / 60);
    yield { ...ticks[i], tick: i, figures: scene.tracks, known: client.mirror.entities };
  }
}

/** The pixels between the ship's box and a figure, by the shape that it is drawn with. */
function gap(ship, { x, y, width, height, angle, hitbox, ribbon }) {
  const from = (px, py) => [Math.abs(px - ship.x - ship.width / 2) - ship.width / 2, Math.abs(py - ship.y - ship.height / 2) - ship.height / 2];
  const [cx, cy] = [x + width / 2, y + height / 2];
  if (!hitbox) return Math.max(from(cx, cy)[0] - width / 2, from(cx, cy)[1] - height / 2);
  let least = Infinity;
  for (let i = 2; i < ribbon?.length; i += 2) {
    for (let part = 0; part <= 1; part += 0.1) {
      const [px, py] = [0, 1].map((axis) => ribbon[i + axis] * part + ribbon[i - 2 + axis] * (1 - part));
      least = Math.min(least, Math.hypot(...from(px, py).map((d) => Math.max(d, 0))));
    }
  }
  for (let along = (height - width) / 2; along <= (width - height) / 2; along++) {
    least = Math.min(least, Math.hypot(...from(cx + along * Math.cos(angle), cy + along * Math.sin(angle)).map((d) => Math.max(d, 0))));
  }
  return least - height / 2;
}

const hurts = ({ own, hitbox, look }) => !own && (hitbox?.shape !== "capsule" || look === 1);

for (const encounter of hazards()) {
  test(`${encounter.name} hurt where and when they are drawn`, (t) => {
    let [hits, worst, last] = [0, 0, []];
    for (const { tick, hurt, hazards, figures, known } of watch(encounter)) {
      const all = [...figures.values()].map((figure) => ({ ...figure })); // the next tick changes the figures themselves
      const ship = all.find(({ own }) => own);
      const drawn = all.filter(({ kind }) => kind.role !== Role.ship);
      if (hurt) {
        hits++;
        // The server judges the whole way from the last tick to this one, which the page has drawn too.
        const gaps = [all, last].flatMap((frame) => frame.filter(hurts).map((f) => gap(frame.find(({ own }) => own), f)));
        assert(Math.min(...gaps) <= encounter.slack, `at tick ${tick} the ship is hurt from ${Math.min(...gaps)} px`);
      }
      for (const real of hazards.filter(({ id }) => known.has(id))) {
        const figure = figures.get(real.id);
        assert(figure, `at tick ${tick} a hazard is not drawn`);
        assert.equal(figure.look, real.look, `the look at tick ${tick}`);
        if (gap(ship, figure) > NEAR) continue;
        const turned = figure.hitbox?.shape === "capsule" ? (Math.abs(Math.sin(figure.angle - real.angle)) * figure.width) / 2 : 0;
        if (figure.ribbon) {
          const tail = encounter.ticks[tick - figure.kind.ribbon / 100].hazards.find(({ id }) => id === real.id);
          const [x, y] = figure.ribbon.slice(-2);
          if (tail) worst = Math.max(worst, Math.hypot(x - figure.width / 2 - tail.x, y - figure.height / 2 - tail.y));
        }
        worst = Math.max(worst, Math.hypot(figure.x - real.x, figure.y - real.y), turned, Math.abs(figure.width - real.width));
      }
      for (const { entity: { id, trajectory }, kind, hitbox } of drawn) {
        const timed = hitbox?.shape === "capsule" || trajectory?.ageAt(encounter.first + tick) >= kind.lifetime;
        assert(!timed || hazards.some((real) => real.id === id), `at tick ${tick} a ${kind.name} is drawn after its end`);
      }
      last = all;
    }
    t.diagnostic(`${hits} hits; drawn at most ${worst.toFixed(1)} px off`);
    assert(hits >= 2, `only ${hits} hits`);
    assert(worst <= encounter.slack, `drawn ${worst} px off`);
  });
}
