// The part of msgpack that the protocol uses: arrays, maps, integers, strings,
// booleans and nil.

/** @typedef {null | boolean | number | string | unknown[] | Record<string, unknown>} Value */

// The catalogue is 10 deep, and an unknown element in it may add 8.
const MAX_DEPTH = 18;

const toText = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const fromText = new TextEncoder();

/** Bytes that are not a message of the protocol. */
export class Malformed extends Error {}

/** @param {unknown} value */
function key(value) {
  if (typeof value !== "string") throw new Malformed("a map's key is not a string");
  return value;
}

/**
 * Reads exactly one value. Time and memory are bounded by the input's length.
 * @param {Uint8Array} bytes
 * @returns {Value}
 */
export function decode(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let at = 0;

  /** @param {number} n */
  function take(n) {
    if (n > bytes.length - at) throw new Malformed("the message is cut short");
    at += n;
    return at - n;
  }

  /** @param {bigint} big */
  function safe(big) {
    if (!Number.isSafeInteger(Number(big))) throw new Malformed("an integer is beyond 2^53");
    return Number(big);
  }

  /** @param {number} n */
  function string(n) {
    const utf8 = bytes.subarray(take(n), at);
    try {
      return toText.decode(utf8);
    } catch {
      throw new Malformed("a string is not UTF-8");
    }
  }

  /** @param {number} n @param {number} depth */
  function array(n, depth) {
    if (depth >= MAX_DEPTH) throw new Malformed("arrays are nested too deeply");
    const items = [];
    while (items.length < n) items.push(value(depth + 1));
    return items;
  }

  /** @param {number} n @param {number} depth */
  function map(n, depth) {
    const items = array(2 * n, depth);
    return Object.fromEntries(Array.from({ length: n }, (_, i) => [key(items[2 * i]), items[2 * i + 1]]));
  }

  /** @param {number} depth @returns {Value} */
  function value(depth) {
    const code = bytes[take(1)];
    if (code < 0x80) return code;
    if (code >= 0xe0) return code - 0x100;
    if (code >> 4 === 0x8) return map(code & 0x0f, depth);
    if (code >> 4 === 0x9) return array(code & 0x0f, depth);
    if (code >> 5 === 0x5) return string(code & 0x1f);
    switch (code) {
      case 0xc0: return null;
      case 0xc2: return false;
      case 0xc3: return true;
      case 0xcc: return view.getUint8(take(1));
      case 0xcd: return view.getUint16(take(2));
      case 0xce: return view.getUint32(take(4));
      case 0xcf: return safe(view.getBigUint64(take(8)));
      case 0xd0: return view.getInt8(take(1));
      case 0xd1: return view.getInt16(take(2));
      case 0xd2: return view.getInt32(take(4));
      case 0xd3: return safe(view.getBigInt64(take(8)));
      case 0xd9: return string(view.getUint8(take(1)));
      case 0xda: return string(view.getUint16(take(2)));
      case 0xdb: return string(view.getUint32(take(4)));
      case 0xdc: return array(view.getUint16(take(2)), depth);
      case 0xdd: return array(view.getUint32(take(4)), depth);
      case 0xde: return map(view.getUint16(take(2)), depth);
      case 0xdf: return map(view.getUint32(take(4)), depth);
      default: throw new Malformed(`msgpack type 0x${code.toString(16)} is not in the protocol`);
    }
  }

  const result = value(0);
  if (at < bytes.length) throw new Malformed("bytes follow the message");
  return result;
}

/**
 * Writes a value in its shortest form. A client's integers are never negative,
 * and fit 32 bits.
 * @param {Value} message
 */
export function encode(message) {
  /** @type {number[]} */
  const out = [];

  /** @param {number} code @param {number} n @param {number} size in bytes */
  function sized(code, n, size) {
    out.push(code);
    while (size--) out.push((n >>> (8 * size)) & 0xff);
  }

  /** @param {unknown} v */
  function value(v) {
    if (v === null) {
      out.push(0xc0);
    } else if (typeof v === "boolean") {
      out.push(v ? 0xc3 : 0xc2);
    } else if (typeof v === "number" && v === v >>> 0) {
      if (v < 0x80) out.push(v);
      else if (v < 0x100) sized(0xcc, v, 1);
      else if (v < 0x10000) sized(0xcd, v, 2);
      else sized(0xce, v, 4);
    } else if (typeof v === "string") {
      const utf8 = fromText.encode(v);
      if (utf8.length < 32) out.push(0xa0 | utf8.length);
      else if (utf8.length < 0x100) sized(0xd9, utf8.length, 1);
      else if (utf8.length < 0x10000) sized(0xda, utf8.length, 2);
      else sized(0xdb, utf8.length, 4);
      for (const byte of utf8) out.push(byte);
    } else if (Array.isArray(v) && v.length < 0x10000) {
      if (v.length < 16) out.push(0x90 | v.length);
      else sized(0xdc, v.length, 2);
      v.forEach(value);
    } else {
      throw new RangeError(`cannot encode ${v}`);
    }
  }

  value(message);
  return Uint8Array.from(out);
}
