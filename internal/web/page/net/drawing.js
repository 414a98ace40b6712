// Reads the layers of a Tiled map, as the server has prepared them: see Drawing in
// the Go package internal/tiled. Lengths are in the pixels of the map's pictures.

/** @import { Frame } from "./catalogue.js" */

/** @typedef {Frame & {image: string, clear: string}} TileFrame clear, unless empty, is a colour that is not drawn */
/** @typedef {{left: number, top: number, width: number, height: number, frames: TileFrame[]}} Tile */
/** @typedef {{cells: Uint32Array, opacity: number, left: number, top: number}} Layer */
/** @typedef {{columns: number, rows: number, tileWidth: number, tileHeight: number, tiles: Tile[], layers: Layer[], images: string[]}} Drawing */

/** The low bits of a cell. The rest is 1 + the index of its tile. */
export const Flip = { diagonal: 1, vertical: 2, horizontal: 4, bits: 3 };

/** @param {any} f @returns {TileFrame} */
const frame = (f) => ({ image: f.Image, clear: f.Clear, x: f.X, y: f.Y, w: f.W, h: f.H, rotated: false, width: f.W, height: f.H, left: 0, top: 0, time: f.Time });
/** @param {any} t @returns {Tile} */
const tile = (t) => ({ left: t.Left, top: t.Top, width: t.Width, height: t.Height, frames: t.Frames.map(frame) });
/** @param {any} l @returns {Layer} */
const layer = (l) => ({ cells: Uint32Array.from(l.Cells), opacity: l.Opacity, left: l.Left, top: l.Top });

/** @param {Blob | null} file @returns {Promise<Drawing | null>} null if it is lost or damaged */
export async function readDrawing(file) {
  try {
    const d = await new Response(file?.stream().pipeThrough(new DecompressionStream("deflate"))).json();
    /** @type {Tile[]} */
    const tiles = (d.Tiles ?? []).map(tile);
    const images = [...new Set(tiles.flatMap(({ frames }) => frames.map(({ image }) => image)))];
    return { columns: d.Columns, rows: d.Rows, tileWidth: d.TileWidth, tileHeight: d.TileHeight, tiles, layers: d.Layers.map(layer), images };
  } catch {
    return null;
  }
}
