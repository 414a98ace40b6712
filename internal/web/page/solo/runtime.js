// Loads the game's WebAssembly, and passes messages between it and the page.
// server/internal/solo/message.go lists them.

import { SavedMatch } from "./saved.js";

/** @import { Site } from "../site.js" */

/** @typedef {{kind: string, id: number, data: Uint8Array<ArrayBuffer>}} Message */

/** How much of what Go has printed is kept, for the report of a program that ends. */
const OUTPUT_LENGTH = 4000;

/** The globals that Go's wasm_exec.js defines, and the one that it reads. @type {any} */
const scope = globalThis;

/** @param {MessagePort} page its first message is the Site */
export function run(page) {
  page.onmessage = ({ data: site }) => {
    page.onmessage = null;
    play(page, site).catch((error) => tellText(page, "failed", String(error)));
  };
}

/** @param {MessagePort} page @param {Site} site */
async function play(page, site) {
  const opening = SavedMatch.open(site.id);
  const download = fetch(new URL("../game.bin", import.meta.url));
  await import(new URL("../wasm_exec.js", import.meta.url).href);
  const go = new scope.Go();
  const program = unpack(await download, (bytes) => page.postMessage({ kind: "progress", id: bytes }));
  const { instance } = await WebAssembly.instantiateStreaming(program, go.importObject);
  const saved = await opening;

  scope.sortie = {
    settings: JSON.stringify(site.settings),
    saved: saved.parts,
    /** @param {string} kind @param {number} id @param {Uint8Array<ArrayBuffer>} data */
    tell(kind, id, data) {
      if (!saved.take(kind, data)) page.postMessage({ kind, id, data }, [data.buffer]);
    },
  };
  page.onmessage = ({ data: { kind, id, data } }) => go.exited || scope.sortie.receive(kind, id, data);
  const output = captureOutput();
  await go.run(instance);
  saved.take("forget", new Uint8Array()); // or every reload might end the same way
  tellText(page, "exit", output());
}

/**
 * The program is compressed with zlib, so that it is small on a host that
 * compresses nothing. Some hosts would unpack gzip on the way, and others not.
 * @param {Response} response @param {(bytes: number) => void} progress
 */
function unpack(response, progress) {
  if (!response.ok || !response.body) throw new Error(`${response.url} answers ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      progress(bytes += chunk.length);
      next.enqueue(chunk);
    },
  });
  const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

/** Returns a function that gives what Go has printed in its last run of code, such as a panic and its stack. */
function captureOutput() {
  const decoder = new TextDecoder();
  const print = scope.fs.writeSync;
  let output = "";
  let stale = false;
  scope.fs.writeSync = (/** @type {number} */ file, /** @type {Uint8Array} */ bytes) => {
    if (stale) output = "";
    if (output === "") setTimeout(() => (stale = true));
    stale = false;
    output = (output + decoder.decode(bytes)).slice(0, OUTPUT_LENGTH);
    return print(file, bytes);
  };
  return () => output;
}

/** @param {MessagePort} page @param {string} kind @param {string} text */
function tellText(page, kind, text) {
  page.postMessage({ kind, id: 0, data: new TextEncoder().encode(text) });
}
