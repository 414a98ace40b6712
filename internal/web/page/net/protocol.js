// The numbers of docs/protocol.md.

export const VERSION = 2;

/** Length units in a pixel. */
export const PIXEL = 600_000;
export const TICKS_PER_MS = 60 / 1000;
export const TICKS_PER_CYCLE = 3;

/** Types of the messages that a page sends. */
export const Send = Object.freeze({
  hello: 0, ready: 1, pause: 2, speed: 3, skin: 4, say: 5, seek: 7, resync: 8, input: 9, ping: 10, leave: 11, tool: 12, choose: 13,
});

/** The codes that close a connection: with the seat held, or given up. */
export const Close = Object.freeze({ hold: 0, leave: 1 });
export const Flag = Object.freeze({ spectate: 1, lockstep: 2, redirected: 4, replay: 8, existing: 16 });
export const Mode = Object.freeze({ lobby: 0, playing: 1, paused: 2, over: 3 });
export const Role = Object.freeze({ ship: 1, playerMissile: 2, enemy: 3, enemyMissile: 4, readout: 5 });
export const Outcome = Object.freeze({ undecided: 0, lost: 1, won: 2, stopped: 3 });
export const Key = Object.freeze({ up: 1, down: 2, left: 4, right: 8, shoot: 16, button1: 32, button2: 64, button3: 128, button4: 256, cancel: 512 });
/** The keys that a game may give a meaning. */
export const BUTTONS = Key.button1 | Key.button2 | Key.button3 | Key.button4;

export const Form = Object.freeze({ number: 0, bar: 1, pips: 2, clock: 3, banner: 4, backdrop: 5, music: 6, view: 7, map: 8, option: 16, offer: 17 });
/** Indexes into a readout's values. */
export const Reading = Object.freeze({ player: 0, number: 1, max: 2 });
/** The index of its full health in the values of an entity whose kind is scaled. */
export const FULL_HEALTH = 3;
/** Time units in a second, and ratio units in a whole. */
export const SECOND = 6000;
export const ONE = 1_000_000;

/** A stick's most along an axis, and the number of directions to aim in. */
export const FULL_TILT = 100;
export const AIMS = 1440;

export const SKINS = [1, 2, 3, 4, 5, 6];

/** Indexes into a ship's values. */
export const Ship = Object.freeze({ player: 0, score: 1, scoreCarry: 2 });

/**
 * Extends a wrapping 32-bit counter to the number nearest to `near`, so that
 * ticks and log positions compare as plain numbers everywhere else.
 * @param {number} counter
 * @param {number} near
 */
export const unwrap = (counter, near) => near + ((counter - near) | 0);
