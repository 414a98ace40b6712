// Puts the page together. net/ speaks the protocol and play/ keeps time and
// predicts, both without a document; draw/, input/ and ui/ face the player.

import { Renderer } from "./draw/renderer.js";
import { Bindings } from "./input/bindings.js";
import { Controls } from "./input/controls.js";
import { Failure } from "./net/failure.js";
import { dialer } from "./net/link.js";
import { Mode, Role, Send, SKINS } from "./net/protocol.js";
import { site } from "./site.js";
import { readAddress, roomAddress } from "./ui/address.js";
import { Chat } from "./ui/chat.js";
import { element, onPress } from "./ui/dom.js";
import { Invitation } from "./ui/invitation.js";
import { Menu } from "./ui/menu.js";
import { Panel } from "./ui/panel.js";
import { Playback } from "./ui/playback.js";
import { Questions } from "./ui/questions.js";
import { Rebinding } from "./ui/rebinding.js";
import { BestScores, fetchScores } from "./ui/scores.js";
import { Workbench } from "./ui/workbench.js";
import { recall, recallSeat, remember, rememberSeat } from "./ui/settings.js";
import { Sound } from "./ui/sound.js";
import { Updater } from "./ui/updater.js";
import { Visit } from "./visit.js";

/** @import { Value } from "./net/msgpack.js" */
/** @import { Choice } from "./ui/menu.js" */
/** @import { HeldSeat } from "./ui/settings.js" */

const SCORES_MS = 100;

/** For the console and for tests: `(await import("/main.js")).visit`. @type {Visit | null} */
export let visit = null;
export const renderer = new Renderer(/** @type {HTMLCanvasElement} */ (element("canvas")), element("field"));

/** In an exported game, what takes the place of a server. */
const solo = site && new (await import("./solo/solo.js")).Solo(site, () => visit);
const opened = readAddress(location.href);
const newcomer = opened.token !== "" && opened.token !== recall("token");
const invitation = new Invitation(opened.token);
const leaving = /** @type {HTMLDialogElement} */ (element("leaving"));
const send = (/** @type {Value[]} */ message) => visit?.session.request(message) ?? false;
const sound = new Sound();
const chat = new Chat((text) => send([Send.say, text]));
const questions = new Questions(send);

const commands = {
  confirm() {
    if (visit && questions.offer.pick()) return;
    if (!visit || (visit.settling && visit.client.mirror.mode !== Mode.paused)) return;
    if (visit.client.playing && !visit.client.replay) commands.chat();
    else visit.confirm();
  },
  pause: () => visit?.pause(),
  debug: () => (renderer.debug = !renderer.debug),
  chat() {
    if (solo || visit?.client.replay) return;
    controls.release();
    chat.open();
  },
  mute() {
    sound.toggle();
    element("mute").setAttribute("aria-pressed", String(sound.muted));
  },
  // A gamepad's one button for whatever comes next.
  start() {
    if (!element("menu").hidden) element("play").click();
    else if (visit?.client.playing && !questions.offer.open) visit.pause();
    else commands.confirm();
  },
};

const panel = new Panel(invitation, send, () => visit?.confirm());
const scores = new BestScores(() => (solo ? solo.scores() : fetchScores(invitation.token)));
const playback = new Playback();
const workbench = new Workbench();
const updater = new Updater(document.querySelector('meta[name="build"]')?.getAttribute("content") ?? "", () => location.reload());
const menu = new Menu(invitation, join, leave);
const bindings = new Bindings((game) => recall(`keys.${game}`), (game, text) => remember(`keys.${game}`, text));
const rebinding = new Rebinding(bindings);
const controls = new Controls(bindings, {
  active: () => !element("room").hidden && !leaving.open && !rebinding.open,
  view: () => renderer.view,
  catalogue: () => visit?.client.catalogue ?? null,
  ship: () => visit?.figures.find(({ own, kind }) => own && kind.role === Role.ship),
  hold: (input) => visit?.client.hold(input, performance.now()),
  interrupt: () => visit?.client.interrupt(performance.now()),
  command: (name) => commands[name](),
});

/** @param {Choice} choice @param {HeldSeat} [held] a seat to take up again, in place of a new one */
async function join(choice, held) {
  const skin = SKINS.find((n) => String(n) === recall("skin")) ?? 0;
  const wish = { ...choice, skin, token: invitation.token, room: held?.room ?? choice.room, resume: held?.resume };
  const current = new Visit(wish, { renderer, sound, chat, panel, questions, playback, workbench, updater }, solo ? () => solo.game.dial() : dialer());
  visit?.session.leave();
  visit = current;
  menu.connecting();
  try {
    await current.run(() => {
      const { welcome, replay } = current.client;
      if (welcome && !replay && !solo) {
        showAddress(welcome.room, choice.spectate);
        rememberSeat(welcome.resume ? { room: welcome.room, resume: welcome.resume, choice } : null);
        if (choice.spectate) remember("watcher", choice.name);
      }
      menu.close();
    });
  } catch (error) {
    let failure = error instanceof Failure ? error : new Failure("", `The page failed: ${error}`);
    const outdated = ["version", "garbled", ""].includes(failure.code);
    if ((outdated && (await updater.reloadIfStale())) || visit !== current) return;
    const seat = recallSeat();
    forget();
    if (outdated || failure.passing) rememberSeat(seat); // for a reload, or another try
    if (failure.code === "no-room" && choice.spectate && current.client.room) failure = new Failure("emptied");
    if (failure.code === "token") invitation.refused(wish.room);
    if (held && failure.code === "resume" && !current.client.room) return arriveLate(held);
    menu.fail(failure, choice, current.client, current.unsent, (failure.passing && (held || current.client.room) && seat) || undefined);
    if (!(error instanceof Failure)) throw error;
  }
}

/** Does what the address asks for. A seat that this tab has there comes first. @param {ReturnType<typeof readAddress>} address */
function arrive({ room, name, spectate }) {
  const held = recallSeat();
  const samePlayer = held && !spectate && (name === null || name === held.choice.name);
  if (samePlayer && (room ? room.toUpperCase() === held.room : name !== null && !held.choice.room)) void join(held.choice, held);
  else if (name !== null || spectate) void join({ name: name ?? (recall("watcher") || recall("name")), room, spectate });
  else menu.open(room);
}

/** Goes on without a seat that is no longer held. @param {HeldSeat} held */
function arriveLate({ choice }) {
  showAddress(choice.room);
  if (opened.name !== null) void join({ ...choice, existing: false });
  else menu.open(choice.room, "Your seat was not held for that long. Join again for a new one.");
}

function forget() {
  visit = null;
  rememberSeat(null);
  leaving.close();
  rebinding.close();
}

function leave() {
  visit?.session.leave();
  forget();
  showAddress("");
  menu.open("");
}

/** Leaves at once only if that costs nothing. */
function askToLeave() {
  const client = visit?.client;
  if (!client?.seat || !(client.playing || client.mirror.mode === Mode.paused)) return leave();
  controls.release();
  leaving.showModal();
}

/** @param {string} room */
function showAddress(room, watch = false) {
  history.replaceState(null, "", roomAddress(location.href, room, watch));
}

function frame() {
  requestAnimationFrame(frame);
  controls.poll();
  // Not the frame's own stamp: that is earlier than the key presses which this frame must show.
  const now = performance.now();
  visit?.frame(now);
  renderer.draw(now, visit?.client ?? null, visit?.figures ?? []);
}

for (const name of /** @type {const} */ (["pause", "chat", "mute"])) onPress(element(name), commands[name]);
onPress(element("keys"), () => {
  controls.release();
  rebinding.show();
});
onPress(element("leave"), askToLeave);
onPress(element("really-leave"), leave);
onPress(element("stay"), () => leaving.close()); // a sandboxed frame may not submit forms
onPress(element("debug-close"), commands.debug);
// A dialog hands the focus back to its button, where Enter would open it again.
leaving.addEventListener("close", () => element("leave").blur());
element("mute").setAttribute("aria-pressed", String(sound.muted));
addEventListener("pagehide", () => {
  // Nothing tells a reload from a goodbye, so the seat stays held.
  visit?.session.suspend();
  visit = null;
});
addEventListener("hashchange", () => {
  if (readAddress(location.href).token) location.reload(); // a link that differs only in its token loads no page
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && solo) location.reload();
  else if (persisted) arrive(readAddress(location.href));
});

setInterval(() => scores.update(visit?.client), SCORES_MS);
renderer.debug = opened.debug;
if (solo) {
  void solo.game.ready.then((held) => (held ? join(held.choice, held) : menu.open("")));
} else {
  if (newcomer) rememberSeat(null);
  if (opened.token) showAddress(opened.room, opened.spectate);
  void invitation.ask().then(() => menu.update());
  arrive(opened);
}
requestAnimationFrame(frame);
