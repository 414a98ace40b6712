// What the browser remembers between visits. Storage may be switched off or full.

/** @typedef {"name" | "skin" | "muted"} Setting */

/** @param {Setting} name */
export function recall(name) {
  try {
    return localStorage.getItem(`sortie.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {Setting} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`sortie.${name}`, value);
  } catch {
    // The setting then lasts for this visit.
  }
}
