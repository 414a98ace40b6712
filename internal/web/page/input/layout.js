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
