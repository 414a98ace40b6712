// The Web Worker in which an exported game runs.

import { run } from "./runtime.js";

run(/** @type {MessagePort} */ (/** @type {unknown} */ (self)));
