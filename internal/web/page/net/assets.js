// Fetches the game's pictures and sounds. Until one has come, and if it never
// does, looks are drawn as their shapes and the page's own sounds are played.

import { readDrawing } from "./drawing.js";

/** @import { Catalogue } from "./catalogue.js" */
/** @import { Drawing } from "./drawing.js" */

const HASHED = /^[0-9a-f]+\.[a-z0-9]+$/;
const PICTURE = /\.(png|jpe?g|webp|gif)$/;
/** Waits before each further attempt, in ms. */
const RETRIES = [1000, 4000, 15_000];

class Assets {
  /** Rises whenever a picture has come, so that what was painted without it is painted again. */
  arrivals = 0;
  /** Where files come from. An exported game has them in its program. @type {(hashed: string, node?: string) => Promise<Blob | null>} */
  source = (hashed, node) => download([`assets/${hashed}`, ...(node ? [`https://${node}/assets/${hashed}`] : [])]);
  /** The current catalogue's hashed names. @type {Map<string, string>} */
  #hashed = new Map();
  /** @type {Map<string, Promise<Blob | null>>} */
  #files = new Map();
  /** @type {Map<string, Promise<ImageBitmap | null>>} */
  #decoding = new Map();
  /** @type {Map<string, ImageBitmap>} */
  #images = new Map();
  /** @type {Map<string, Drawing | null>} */
  #drawings = new Map();

  /**
   * Starts to fetch all that a catalogue names.
   * @param {Catalogue} catalogue
   * @param {string} [node] the HOST:PORT of the match, if that is not the page's server. In a deploy only it may have them.
   */
  use(catalogue, node) {
    this.#hashed = new Map(catalogue.assets.filter(({ hashed }) => HASHED.test(hashed)).map(({ name, hashed }) => [name, hashed]));
    for (const hashed of this.#hashed.values()) {
      if (this.#files.has(hashed)) continue;
      const file = this.source(hashed, node);
      this.#files.set(hashed, file);
      void file.then((blob) => blob ?? this.#files.delete(hashed));
      if (PICTURE.test(hashed)) this.#decoding.set(hashed, this.#decode(hashed, file));
      if (hashed.endsWith(".map")) void file.then(readDrawing).then((drawing) => this.#drawings.set(hashed, drawing));
    }
  }

  /** A picture, if it has come. @param {string} name */
  image(name) {
    return this.#images.get(this.#hashed.get(name) ?? "");
  }

  /** The layers of a map, if they and all their pictures have come. @param {string} name */
  drawing(name) {
    const drawing = this.#drawings.get(this.#hashed.get(name) ?? "");
    return drawing?.images.every((image) => this.image(image)) ? drawing : null;
  }

  /** Settles when a picture has come or failed. @param {string} name */
  async arrival(name) {
    await this.#decoding.get(this.#hashed.get(name) ?? "");
  }

  /** @param {string} name */
  file(name) {
    return this.#files.get(this.#hashed.get(name) ?? "");
  }

  /** @param {string} hashed @param {Promise<Blob | null>} file */
  async #decode(hashed, file) {
    const blob = await file;
    const image = blob && (await createImageBitmap(blob).catch(() => null));
    if (image) {
      this.#images.set(hashed, image);
      this.arrivals++;
    }
    return image;
  }
}

/** @param {string[]} places */
async function download(places) {
  for (const wait of [0, ...RETRIES]) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    for (const place of places) {
      const blob = await fetch(place).then((response) => (response.ok ? response.blob() : null)).catch(() => null);
      if (blob) return blob;
    }
  }
  return null;
}

export const assets = new Assets();
