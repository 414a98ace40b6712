// Keeps the running match in IndexedDB, so that it goes on after a reload: a
// checkpoint, and the journal since. Only Go reads what is in them. Where
// storage is refused or full, the game plays on without it.

const PARTS = "match";
/** A page that is being reloaded lets go of its lock within this time. */
const LOCK_MS = 2000;

const nameFor = (/** @type {string} */ game) => `sortie.${game}`;

export class SavedMatch {
  /** What was there when the page loaded, the checkpoint first. @type {Uint8Array[]} */
  parts = [];
  /** @type {IDBDatabase | null} */
  #database = null;
  /** After a lost write, only a new checkpoint makes the match whole again. */
  #broken = false;

  /** @param {string} game its id */
  static async open(game) {
    const saved = new SavedMatch();
    const name = nameFor(game);
    try {
      await lock(name);
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(PARTS, { autoIncrement: true });
      const database = await result(opening);
      saved.parts = (await result(database.transaction(PARTS).objectStore(PARTS).getAll())).filter((part) => part instanceof Uint8Array);
      saved.#database = database;
    } catch {
      // There is no storage, or the match belongs to another tab.
    }
    return saved;
  }

  /** Drops the match of a worker that is gone. @param {string} game its id */
  static drop(game) {
    try {
      indexedDB.deleteDatabase(nameFor(game));
    } catch {
      // There is no storage.
    }
  }

  /** Carries out a message from the game, and says whether it was one for storage. @param {string} kind @param {Uint8Array} data */
  take(kind, data) {
    if (kind !== "checkpoint" && kind !== "journal" && kind !== "forget") return false;
    if (!this.#database || (this.#broken && kind === "journal")) return true;
    try {
      const transaction = this.#database.transaction(PARTS, "readwrite");
      transaction.onabort = () => (this.#broken = true);
      this.#broken = false;
      if (kind !== "journal") transaction.objectStore(PARTS).clear();
      if (kind !== "forget") transaction.objectStore(PARTS).add(data);
      transaction.commit();
    } catch {
      this.#broken = true;
    }
    return true;
  }
}

/** Takes a lock for as long as the worker lives. Only secure pages have locks. @param {string} name */
function lock(name) {
  return new Promise((resolve, reject) => {
    if (!navigator.locks) return resolve(null);
    navigator.locks.request(name, { signal: AbortSignal.timeout(LOCK_MS) }, () => new Promise(() => resolve(null))).catch(reject);
  });
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
