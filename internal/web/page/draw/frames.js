// Where the frames of a look are in its picture, and which one is due. Nothing here draws.

/** @import { Frame, Look } from "../net/catalogue.js" */

/** @param {Look} look @param {{width: number, height: number}} image @param {number} index @returns {Frame} */
export function frameOf({ clip, frames, sheetRows, sheetRow, margin, spacing }, image, index) {
  if (clip.length > 0) return clip[index];
  const w = (image.width - 2 * margin + spacing) / (frames || 1) - spacing;
  const h = (image.height - 2 * margin + spacing) / (sheetRows || 1) - spacing;
  return { x: margin + index * (w + spacing), y: margin + sheetRow * (h + spacing), w, h, rotated: false, width: w, height: h, left: 0, top: 0, time: 0 };
}

/**
 * Which of some frames shows after a time, in the units of their own times.
 * @param {{time: number}[]} frames @param {number} time @param {boolean} once whether the last stays
 */
export function frameAt(frames, time, once) {
  let whole = 0;
  for (let i = 0; i < frames.length; i++) whole += frames[i].time;
  let left = once ? time : time % whole;
  let index = 0;
  while (index < frames.length - 1 && (left -= frames[index].time) >= 0) index++;
  return index;
}
