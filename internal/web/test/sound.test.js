import assert from "node:assert/strict";
import { test } from "node:test";
import { Sound } from "../page/ui/sound.js";

test("sound comes back after the system has interrupted it", () => {
  const window = new EventTarget();
  const audio = {
    state: "suspended", sampleRate: 8,
    createBuffer: () => ({ length: 4, copyToChannel() {} }),
    resume: async () => (audio.state = "running"),
  };
  Object.assign(globalThis, {
    addEventListener: window.addEventListener.bind(window),
    AudioContext: function () { return audio; },
    DynamicsCompressorNode: class { connect() {} },
  });
  new Sound();
  for (const type of ["pointerup", "keydown", "touchend", "focus", "visibilitychange"]) {
    audio.state = "interrupted";
    window.dispatchEvent(new Event(type));
    assert.equal(audio.state, "running", type);
  }
});
