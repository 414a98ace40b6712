// Reads a match's catalogue. It comes as maps whose keys are the names of the
// fields in the Go package wire, without those that are zero.

import { Malformed } from "./msgpack.js";
import { Role } from "./protocol.js";

/** @typedef {ReturnType<typeof readCatalogue>} Catalogue */
/** @typedef {ReturnType<typeof kind>} Kind */
/** @typedef {ReturnType<typeof look>} Look */
/** @typedef {ReturnType<typeof asset>} Asset */
/** @typedef {ReturnType<typeof frame>} Frame */
/** @typedef {ReturnType<typeof readout>} Readout */
/** @typedef {ReturnType<typeof plane>} Plane */
/** @typedef {ReturnType<typeof tileMap>} TileMap */
/** @typedef {ReturnType<typeof grid>} Grid */
/** @typedef {ReturnType<typeof button>} Button */
/** @typedef {ReturnType<typeof shot>} Shot */

/** @template T @param {unknown} value @param {T} zero @param {string} name @returns {T} */
function like(value, zero, name) {
  if (value === undefined) return zero;
  if (typeof value !== typeof zero || Array.isArray(value) !== Array.isArray(zero)) throw new Malformed(`${name} has the wrong type`);
  return /** @type {T} */ (value);
}

/** The fields of one map, by name. */
class Fields {
  #map;

  /** @param {unknown} map */
  constructor(map = {}) {
    if (typeof map !== "object" || !map || Array.isArray(map)) throw new Malformed("expected a map");
    this.#map = new Map(Object.entries(map));
  }

  /** @param {string} name */
  int(name) { return like(this.#map.get(name), /** @type {number} */ (0), name); }
  /** @param {string} name */
  text(name) { return like(this.#map.get(name), /** @type {string} */ (""), name); }
  /** @param {string} name */
  bool(name) { return like(this.#map.get(name), /** @type {boolean} */ (false), name); }
  /** A struct. @param {string} name */
  of(name) { return new Fields(this.#map.get(name)); }
  /** A fixed.Vec or a fixed.Velocity. @param {string} name */
  point(name) { return { x: this.of(name).int("X"), y: this.of(name).int("Y") }; }
  /** A fixed.Vec that is a size. @param {string} name */
  size(name) { return { width: this.of(name).int("X"), height: this.of(name).int("Y") }; }
  /** A pointer to a struct. @template T @param {string} name @param {(f: Fields) => T} read */
  optional(name, read) { return this.#map.has(name) ? read(this.of(name)) : null; }
  /** A slice of structs. @template T @param {string} name @param {(f: Fields) => T} read */
  list(name, read) { return this.#items(name).map((item) => read(new Fields(item))); }
  /** @param {string} name */
  ints(name) { return this.#items(name).map((item) => like(item, /** @type {number} */ (0), name)); }
  /** @param {string} name */
  texts(name) { return this.#items(name).map((item) => like(item, /** @type {string} */ (""), name)); }

  /** @param {string} name */
  #items(name) { return like(this.#map.get(name), /** @type {unknown[]} */ ([]), name); }
}

/** A part of a picture: see Frame in the Go package wire. @param {Fields} f */
const frame = (f) => ({
  x: f.int("X"), y: f.int("Y"), w: f.int("W"), h: f.int("H"), rotated: f.bool("Rotated"),
  width: f.int("Width"), height: f.int("Height"), left: f.int("Left"), top: f.int("Top"), time: f.int("Time"),
});

/** @param {Fields} f */
const asset = (f) => ({
  name: f.text("Name"), hashed: f.text("Hashed"),
  clips: new Map(f.list("Clips", (clip) => /** @type {const} */ ([clip.text("Name"), clip.list("Frames", frame)]))),
});

/** @param {Fields} f @param {number} forward the game's, if the look is drawn to suit it @param {Asset[]} assets */
const look = (f, forward, assets) => ({
  forward,
  /** Its frames, if its image is a JSON sheet. */
  clip: assets.find(({ name }) => name === f.text("Image"))?.clips.get(f.text("Clip")) ?? [],
  margin: f.int("Margin"), spacing: f.int("Spacing"),
  shape: f.text("Shape"), colour: f.int("Color"), rows: f.texts("Sprite"),
  image: f.text("Image"), frames: f.int("Frames"), frameTime: f.int("FrameTime"), sheetRows: f.int("Rows"), sheetRow: f.int("Row"),
  ...f.size("Size"), layer: f.int("Layer"),
  once: f.bool("Once"), tiled: f.bool("Tiled"), faces: f.bool("Faces"), glow: f.bool("Glow"),
});

/** @param {Fields} f */
const plane = (f) => ({ image: f.text("Image"), speed: f.int("Speed"), top: f.int("Top"), height: f.int("Height"), parallax: f.int("Parallax") });

/** @param {Fields} f */
const grid = (f) => ({ columns: f.int("Columns"), rows: f.int("Rows"), tile: f.point("Tile"), solid: Uint8Array.from(f.ints("Solid")) });

/** @param {Fields} f */
const tileMap = (f) => ({ grid: grid(f.of("Grid")), start: f.point("Start"), velocity: f.point("Velocity"), drawing: f.text("Drawing") });

/** @param {Fields} f */
const readout = (f) => ({
  form: f.int("Form"), text: f.text("Text"), detail: f.text("Detail"), colour: f.int("Color"),
  decimals: f.int("Decimals"), words: f.texts("Words"), texts: f.texts("Texts"), hideAtZero: f.bool("HideAtZero"), tally: f.bool("Tally"),
  initial: f.bool("Default"), planes: f.list("Planes", plane), file: f.text("File"), volume: f.int("Volume"),
  map: f.optional("Map", tileMap),
});

/** The looks of missiles point left or right in every game. @param {Fields} f */
const isMissile = (f) => f.int("Role") === Role.playerMissile || f.int("Role") === Role.enemyMissile;

/** @param {Fields} f @param {number} forward @param {Asset[]} assets */
const kind = (f, forward, assets) => ({
  name: f.text("Name"), role: f.int("Role"), ...f.size("Size"), health: f.int("Health"),
  looks: f.list("Looks", (each) => look(each, isMissile(f) ? 0 : forward, assets)),
  boss: f.text("Boss"), scaled: f.bool("Scaled"), lifetime: f.int("Lifetime"),
  ribbon: f.int("Ribbon"), magnetic: f.bool("Magnetic"), phases: f.list("Phases", (p) => ({ title: p.text("Title"), bonus: p.int("Bonus") })),
  chases: f.bool("Chases"), readout: f.optional("Readout", readout),
});

/** @param {Fields} f */
const button = (f) => ({ key: f.int("Key"), label: f.text("Label"), defaults: f.text("Default") });

/** @param {Fields} f */
const controls = (f) => ({
  analog: f.bool("Analog"), aim: f.bool("Aim"), accel: f.int("Accel"), drag: f.int("Drag"), turn: f.int("Turn"), wrap: f.bool("Wrap"), fire: f.text("Fire"),
  showHitbox: f.bool("ShowHitbox"),
});

/** @param {Fields} f */
const stance = (f) => ({ key: f.int("Key"), speed: f.int("Speed"), weapon: f.int("Weapon"), showHitbox: f.bool("ShowHitbox") });

/** @param {Fields} f */
const dash = (f) => ({ key: f.int("Key"), speed: f.int("Speed"), time: f.int("Time"), cooldown: f.int("Cooldown"), protects: f.bool("Protects") });

/** @param {Fields} f */
const course = (f) => ({
  heading: f.int("Heading"), speed: f.int("Speed"), turn: f.int("Turn"), turnFor: f.int("TurnFor"),
  accel: f.int("Accel"), limit: f.int("Limit"), age: f.int("Age"),
  driftX: f.point("Drift").x, driftY: f.point("Drift").y, pullX: f.point("Pull").x, pullY: f.point("Pull").y,
});

/** @param {Fields} f */
const shot = (f) => ({ kind: f.int("Kind"), ...f.point("Offset"), course: course(f.of("Course")), pierces: f.bool("Pierces"), plain: f.bool("Plain") });

/** @param {Fields} f */
const volley = (f) => ({ time: f.int("Time"), shots: f.list("Shots", shot) });

/** @param {Fields} f */
const weapon = (f) => ({
  name: f.text("Name"), levels: f.list("Levels", volley), charges: f.list("Charges", volley), chargeKey: f.int("ChargeKey"), fixed: f.bool("Fixed"),
});

/** @param {Fields} f */
const sound = (f) => ({ file: f.text("File"), volume: f.int("Volume"), event: f.text("Event"), cues: f.texts("Cues") });

/** @param {unknown} map as decoded */
export function readCatalogue(map) {
  const f = new Fields(map);
  const assets = f.list("Assets", asset);
  return {
    title: f.text("Title"),
    ...f.size("Field"),
    view: f.size("View"), forward: f.int("Forward"), upright: f.bool("Upright"),
    seats: f.int("Seats"),
    shipSpeed: f.int("ShipSpeed"),
    controls: controls(f.of("Controls")),
    stances: f.list("Stances", stance),
    dash: dash(f.of("Dash")),
    kinds: f.list("Kinds", (each) => kind(each, f.int("Forward"), assets)),
    events: f.texts("Events"),
    staged: f.bool("Staged"),
    buttons: f.list("Buttons", button),
    weapons: f.list("Weapons", weapon),
    assets,
    sounds: f.list("Sounds", sound),
  };
}
