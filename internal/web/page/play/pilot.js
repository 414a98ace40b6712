import { PIXEL } from "../net/protocol.js";
import { InputLog } from "./inputlog.js";
import { along, predict } from "./prediction.js";

/** @import { Start } from "./prediction.js" */

/** No prediction reaches further than this many ticks past its snapshot. */
export const HORIZON = 90;

/** The own ship: its inputs, its prediction, and how wrong that has been. */
export class Pilot {
  inputs = new InputLog(0);
  /** Null without a living ship. @type {Start | null} */
  start = null;
  /** How far the last snapshot was from its prediction, in pixels. */
  error = 0;
  /** How many snapshots were compared with a prediction, and how many of them differed. */
  checked = 0;
  corrected = 0;
  /** Whether the game renews its protection in every tick, as a shield does, so that it is not expected to end. */
  shielded = false;
  #shift = { x: 0, y: 0 };

  /** Plays the inputs forward to a tick. @param {number} until */
  predict(until) {
    return this.start && predict(this.start, this.inputs.pending, Math.min(Math.ceil(until), this.start.tick + HORIZON));
  }

  /**
   * Starts again from a snapshot.
   * @param {Omit<Start, "input"> | null} known
   * @param {number} ack
   * @param {number} present the time being drawn
   */
  reconcile(known, ack, present) {
    const old = this.start;
    const before = known && this.predict(Math.max(present, known.tick));
    this.inputs.acknowledge(ack);
    this.start = known && { ...known, input: this.inputs.inForce };
    this.shielded = !!known && known.helm.protection > 1 && known.helm.protection === old?.helm.protection;
    const after = this.predict(present);
    if (!old || !known || !before || !after) return;

    if (known.tick > old.tick) {
      const expected = along(before.path, known.tick - old.tick);
      this.error = Math.hypot(expected.x - known.at.x, expected.y - known.at.y) / PIXEL;
      this.checked++;
      if (this.error > 0) this.corrected++;
    }
    const was = along(before.path, Math.max(present, known.tick) - old.tick);
    const is = along(after.path, present - known.tick);
    this.#shift.x += was.x - is.x;
    this.#shift.y += was.y - is.y;
  }

  /** Returns what must be added to the prediction to undo the corrections since the last call. */
  takeShift() {
    const shift = this.#shift;
    this.#shift = { x: 0, y: 0 };
    return shift;
  }
}
