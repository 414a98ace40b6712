// What the page says while a server is away, back, or about to stop.

/** @import { Session } from "../net/session.js" */
/** @import { Client } from "../play/client.js" */

/** A break that is shorter, as in a deploy, is no cause for alarm. */
export const BRIEF_MS = 4000;
/** Of more players who are awaited, the rest are only counted. */
const NAMED = 3;

/** The time that is left, as M:SS. @param {number} end @param {number} now */
function left(end, now) {
  const seconds = Math.max(0, Math.ceil((end - now) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** For a page that has lost its connection. @param {Pick<Session, "heardAt" | "setback" | "triesUntil">} session @param {number} now */
export function reconnecting({ heardAt, setback, triesUntil }, now) {
  if (now - heardAt <= BRIEF_MS && setback?.code !== "try-again") return "Reconnecting…";
  const cause = setback?.code === "try-again" ? "The server answers, but your room is not back yet." : "Connection lost.";
  return `${cause} Reconnecting…\nKeep this page open. It tries for another ${left(triesUntil, now)}.`;
}

/**
 * Whom the match stands still for, or nothing. It is in parts, so that a name keeps its own direction.
 * @param {Client} client @param {number} now
 */
export function awaiting({ room, roomAt }, now) {
  if (!room?.awaited.length) return [];
  const names = room.seats.filter(({ player }) => room.awaited.includes(player)).map(({ name }) => name);
  if (names.length > NAMED + 1) names.splice(NAMED, Infinity, `${names.length - NAMED} others`);
  const listed = new Intl.ListFormat("en-GB").formatToParts(names).map(({ value }) => value);
  return ["The server was restarted. Waiting for ", ...listed, ` to return (${left(roomAt + room.waits, now)} left).`];
}

/** What a drain means for a match that is being played. @param {Client} client @param {number} now */
export function stopping({ room, roomAt }, now) {
  const when = room?.stops ? `The server is stopping in ${left(roomAt + room.stops, now)}.` : "The server is stopping.";
  return `${when}\nA pause will end this match.`;
}

/** What a drain means for a match that is paused. @param {Client} client @param {number} now */
export const stoppingPaused = ({ room, roomAt }, now) =>
  `The server is stopping. Unless it is resumed, the match ends in ${left(roomAt + (room?.stops ?? 0), now)}.`;
