/**
 * The name of a key that the page calls by its letter, in lower case: "p", "enter".
 * It is the letter on the key where that is Latin. On a Russian or Greek layout,
 * or under an input method, it is the letter that a US keyboard has there.
 * @param {{key: string, code: string}} event
 */
export function keyName({ key, code }) {
  const latin = /^[ -~]+$/.test(key) && !["Dead", "Process", "Unidentified"].includes(key);
  return (latin ? key : code.replace(/^Key/, "").replace("Backquote", "`")).toLowerCase();
}

/** What is printed on each key, where the browser tells. @type {ReadonlyMap<string, string>} */
let printed = new Map();
/** @type {{keyboard?: {getLayoutMap(): Promise<typeof printed>}} | undefined} */
const browser = /** @type {object} */ (globalThis.navigator);
browser?.keyboard?.getLayoutMap().then((map) => (printed = map), () => {}); // a frame may not ask

/** @type {Record<string, string>} */
const SIGNS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", MouseLeft: "Click", MouseMiddle: "Middle click", MouseRight: "Right click" };

/** What to call a key of Bindings. @param {string} code */
export function keyLabel(code) {
  const letter = /^Digit/.test(code) ? "" : printed.get(code)?.toUpperCase();
  return SIGNS[code] ?? (letter || code.replace(/^(Key|Digit)/, "").replace(/(?<=[a-z])(?=[A-Z\d])/g, " "));
}
