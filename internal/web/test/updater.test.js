import assert from "node:assert/strict";
import { test } from "node:test";
import { Updater } from "../page/ui/updater.js";

/** A tab whose server has the given build. It returns a function that loads a page in it. */
function tab(t, served, { storage = true } = {}) {
  const kept = new Map();
  const sessionStorage = storage ? { getItem: (key) => kept.get(key), setItem: (key, value) => kept.set(key, value) } : null;
  Object.defineProperty(globalThis, "sessionStorage", { value: sessionStorage, configurable: true });
  t.mock.method(globalThis, "fetch", async () => new Response(served));
  const reload = t.mock.fn();
  return { load: (build) => new Updater(build, reload), reloads: () => reload.mock.callCount() };
}

test("only a page of another build reloads", async (t) => {
  const { load, reloads } = tab(t, "new");
  await load("new").welcomed();
  await load("").welcomed();
  assert.equal(reloads(), 0);
  await load("old").welcomed();
  assert.equal(reloads(), 1);
});

test("a reload that brings the old page again is not repeated, until the next break", async (t) => {
  const { load, reloads } = tab(t, "new");
  assert.equal(await load("old").reloadIfStale(), true);
  const again = load("old");
  assert.equal(await again.reloadIfStale(), false);
  await again.welcomed();
  assert.equal(reloads(), 1);
  await again.welcomed();
  assert.equal(reloads(), 2);
});

test("a page that could not keep its seat stays", async (t) => {
  const { load, reloads } = tab(t, "new", { storage: false });
  await load("old").welcomed();
  assert.equal(reloads(), 0);
});
