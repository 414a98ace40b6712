// Puts the page together. net/ speaks the protocol and play/ keeps time and
// predicts, both without a document; draw/, input/ and ui/ face the player.

import { Renderer } from "./draw/renderer.js";
import { Controls } from "./input/controls.js";
import { Failure } from "./net/failure.js";
import { Send, SKINS } from "./net/protocol.js";
import { readAddress, roomAddress } from "./ui/address.js";
import { Chat } from "./ui/chat.js";
import { element, onPress } from "./ui/dom.js";
import { Menu } from "./ui/menu.js";
import { Panel } from "./ui/panel.js";
import { Playback } from "./ui/playback.js";
import { recall } from "./ui/settings.js";
import { Sound } from "./ui/sound.js";
import { Visit } from "./visit.js";

/** @import { Value } from "./net/msgpack.js" */
/** @import { Choice } from "./ui/menu.js" */

/** For the console and for tests: `(await import("/main.js")).visit`. @type {Visit | null} */
export let visit = null;
export const renderer = new Renderer(/** @type {HTMLCanvasElement} */ (element("canvas")), element("field"));

const address = readAddress(location.href);
const send = (/** @type {Value} */ message) => visit?.session.send(message);
const sound = new Sound();
const chat = new Chat((text) => send([Send.say, text]));

const commands = {
  confirm: () => (visit?.client.playing && !visit.client.replay ? commands.chat() : visit?.confirm()),
  pause: () => visit?.pause(),
  debug: () => (renderer.debug = !renderer.debug),
  chat() {
    if (visit?.client.replay) return;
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
    else if (visit?.client.playing) visit.pause();
    else visit?.confirm();
  },
};

const panel = new Panel(send, () => visit?.confirm());
const playback = new Playback();
const menu = new Menu(join, leave);
const controls = new Controls({
  active: () => !element("room").hidden,
  turned: () => renderer.view.turned,
  keys: (keys) => visit?.client.setKeys(keys, performance.now()),
  command: (name) => commands[name](),
});

/** @param {Choice} choice */
async function join(choice) {
  const skin = SKINS.find((n) => String(n) === recall("skin")) ?? 0;
  const current = new Visit({ ...choice, skin, token: address.token }, { renderer, sound, chat, panel, playback });
  visit?.session.leave();
  visit = current;
  menu.connecting();
  try {
    await current.run(() => {
      if (!current.client.replay) showAddress(choice.room);
      // Friends who have not chosen a skin can still be told apart.
      const { player } = current.client;
      if (skin === 0 && player > 1) send([Send.skin, SKINS[(player - 1) % SKINS.length]]);
      menu.close();
    });
  } catch (error) {
    if (visit !== current) return;
    visit = null;
    menu.fail(error instanceof Failure ? error : new Failure("", `The page failed: ${error}`), choice, join);
    if (!(error instanceof Failure)) throw error;
  }
}

function leave() {
  visit?.session.leave();
  visit = null;
  showAddress("");
  menu.open("");
}

/** @param {string} room */
function showAddress(room) {
  history.replaceState(null, "", roomAddress(location.href, room));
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
onPress(element("leave"), leave);
element("mute").setAttribute("aria-pressed", String(sound.muted));
addEventListener("pagehide", () => {
  // The address stays, so that a reload or the back button offers the same room.
  visit?.session.leave();
  visit = null;
  menu.open(readAddress(location.href).room);
});

renderer.debug = address.debug;
if (address.token) showAddress(address.room);
if (address.name !== null || address.spectate) void join({ name: address.name ?? recall("name"), room: address.room, spectate: address.spectate });
else menu.open(address.room);
requestAnimationFrame(frame);
