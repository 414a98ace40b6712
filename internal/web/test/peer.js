// Runs the server's own codec; see peer/main.go.

import { execFileSync } from "node:child_process";

/** @param {string} command @param {string} [input] */
function peer(command, input) {
  const cwd = new URL("peer", import.meta.url);
  return JSON.parse(execFileSync("go", ["run", ".", command], { cwd, input, encoding: "utf8", maxBuffer: 1 << 28 }));
}

/** @typedef {{message: string, complete: number, have: number[] | null, moves: number[] | null, published: number[][] | null, events: number}} Delivery */

/** @returns {{samples: string[], matches: Record<string, Delivery[]>}} */
export const record = () => peer("record");

/**
 * One tick of a flight. A shot is its kind, and its x and y at birth and ten ticks later.
 * @typedef {{input: object, snapshot: string, x: number, y: number, shots: number[][] | null}} Moment
 */

/** @returns {{name: string, speed: number, match: string, ticks: Moment[]}[]} */
export const flights = () => peer("flights");

/** See peer/hazards.go. */
export const hazards = () => peer("hazards");

/** What the server makes of messages. @param {Uint8Array[]} messages */
export const decodeInGo = (messages) => peer("decode", JSON.stringify(messages.map((m) => Buffer.from(m).toString("base64"))));

/** @param {string} base64 */
export const bytes = (base64) => Buffer.from(base64, "base64");
