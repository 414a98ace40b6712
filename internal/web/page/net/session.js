import { Failure } from "./failure.js";
import { parse } from "./messages.js";
import { encode, Malformed } from "./msgpack.js";
import { Outbox } from "./outbox.js";
import { Close, Flag, Send, VERSION } from "./protocol.js";
import { Routes } from "./routes.js";

/** @import { Link, Node } from "./link.js" */
/** @import { Message, Welcome } from "./messages.js" */
/** @import { Value } from "./msgpack.js" */

/**
 * @typedef {object} Wish
 * @property {string} name
 * @property {string} room
 * @property {boolean} spectate
 * @property {number} skin
 * @property {string} token
 * @property {boolean} [existing] to be refused, rather than have the room made
 * @property {string} [resume] the token of a seat that is held in that room
 */

const MAX_REDIRECTS = 4;
const SILENT_STEPS = 40;
const MIN_SILENCE_MS = 2000;
const ANSWER_MS = 10_000;
/** How long to keep asking for a seat. A room that has outlived its server waits as long. */
const RESUME_MS = 600_000;
const WATCH_MS = 250;
const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;

/** The wait after a failed attempt. It varies, so that a server's players do not all return at once. @param {number} attempt */
const pause = (attempt) => Math.min(FIRST_RETRY_MS * 1.4 ** attempt, LAST_RETRY_MS) * (1 - Math.random() / 4);

/** A stay in one room, over as many connections as it takes: it follows redirects, and resumes. */
export class Session {
  /** Whether the connection broke and is being made again. */
  resuming = false;
  /** When it will stop trying. */
  triesUntil = 0;
  /** Why the last attempt failed, if one has since the break. @type {Failure | null} */
  setback = null;
  /** The time from hello to its answer, in ms. */
  roundTrip = 0;
  /** What the newest connection runs on. */
  transport = "";
  bytesIn = 0;
  bytesOut = 0;
  /** When the server was last heard. */
  heardAt = 0;
  outbox = new Outbox();

  #wish;
  /** @type {Link | null} */
  #link = null;
  /** @type {Welcome | null} */
  #welcome = null;
  #lastLine = 0;
  #leaving = false;
  /** The close code, once the session is over. @type {number | null} */
  #stopped = null;

  /** @param {Wish} wish @param {(node: Node | null) => Promise<Link>} dial */
  constructor(wish, dial) {
    this.#wish = wish;
    this.routes = new Routes(dial);
  }

  /** The node that has the room, unless it is the page's own server. */
  get node() { return this.routes.home; }

  /**
   * Plays until `leave` or `suspend` is done, or throws a Failure.
   * @param {(message: Message) => void} receive
   */
  async run(receive) {
    this.triesUntil = performance.now() + RESUME_MS;
    for (let attempt = 0; this.#stopped === null; attempt++) {
      const before = this.#welcome;
      try {
        await this.#follow(this.routes.inTurn(attempt), receive);
      } catch (error) {
        if (!(error instanceof Failure && error.passing && this.#returning)) return this.#fail(error);
        this.setback = error;
      }
      if (this.#stopped !== null || (this.#leaving && !this.#resumeToken)) return;
      if (this.#welcome && this.#welcome !== before) {
        this.triesUntil = performance.now() + RESUME_MS;
        this.setback = null;
        attempt = -1;
      } else if (performance.now() >= this.triesUntil) {
        return this.#fail(new Failure("gone"));
      }
      this.resuming = true;
      await new Promise((resolve) => setTimeout(resolve, attempt < 0 ? 0 : pause(attempt)));
    }
  }

  /** Gives up the seat. The session goes on until the server has confirmed that, over new connections if need be. */
  leave() {
    this.#leaving = true;
    if (this.#link) this.send([Send.leave]);
    else if (!this.#resumeToken) this.#stop(Close.leave);
  }

  /** Ends the session, and leaves the seat held. */
  suspend() {
    this.#stop(Close.hold);
  }

  /** Sends a request so that it arrives once, even across a break. Returns false if too many wait. @param {Value[]} message */
  request(message) {
    const added = this.outbox.add(message);
    this.#flush();
    return added;
  }

  /** Sends on the stream. @param {Value} message */
  send(message) {
    this.#link?.send(this.#encode(message));
  }

  /** Sends a datagram. @param {Value} message */
  post(message) {
    this.#link?.post(this.#encode(message));
  }

  /** Whether it has been in the room before. */
  get #returning() { return Boolean(this.#welcome ?? this.#wish.resume); }

  get #resumeToken() { return this.#welcome?.resume ?? this.#wish.resume ?? ""; }

  /** @param {number} code */
  #stop(code) {
    this.#stopped ??= code;
    this.#link?.close(code);
  }

  /** Nothing is a failure to one who is going. @param {unknown} error */
  #fail(error) {
    if (!this.#leaving && this.#stopped === null) throw error;
  }

  #flush() {
    if (!this.#link) return;
    for (const message of this.outbox.takeUnsent()) this.send(message);
  }

  /** Settles what the last connection left open. @param {Welcome} welcome @param {(message: Message) => void} receive */
  #resume(welcome, receive) {
    if (welcome.player === 0) { // a spectator is new to the server, which cannot say what it took
      for (const [type, text] of this.outbox.abandon()) {
        if (type === Send.say) receive({ type: "notice", code: "unsent", text: `This may not have been sent: ${text}` });
      }
    }
    this.outbox.restart(welcome.taken);
    this.#flush();
    if (this.#leaving) this.leave();
  }

  /** Whether a message is a line of chat that came before, on an earlier connection. @param {Message} message */
  #repeated(message) {
    if (message.type !== "said" || message.line === 0) return false;
    const repeated = message.line <= this.#lastLine;
    this.#lastLine = Math.max(this.#lastLine, message.line);
    return repeated;
  }

  /** @param {Value} message */
  #encode(message) {
    const bytes = encode(message);
    this.bytesOut += bytes.length;
    return bytes;
  }

  /** @param {(Node | null)[]} nodes where to ask @param {(message: Message) => void} receive */
  async #follow(nodes, receive) {
    const { home } = this.routes;
    /** The node that sent the last redirect. @type {Node | null | undefined} */
    let sender;
    /** Where a redirect led in vain. @type {{address?: string, error: unknown} | undefined} */
    let unreachable;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      let link, node, next;
      try {
        ({ link, node } = await this.routes.race(nodes));
      } catch (error) {
        if (sender === undefined) throw error;
        // Told of the redirect, its sender seats the player itself if it can.
        unreachable = { address: nodes[0]?.address, error };
        [nodes, sender] = [[sender], undefined];
        continue;
      }
      const before = this.#welcome;
      try {
        next = this.#stopped !== null ? null : await this.#converse(link, node, redirects > 0 || (node !== null && node === home), receive);
      } finally {
        this.#link = null;
        link.close(this.#stopped ?? (this.#leaving ? Close.leave : Close.hold));
      }
      if (!next) return;
      if (next.address === unreachable?.address) throw unreachable.error;
      if (this.#welcome !== before) { // the room has moved
        this.routes.home = next;
        return;
      }
      // The sender may have yet to learn that the room's node has died, so one who returns soon asks it again.
      [nodes, sender] = this.#returning ? [[next, node], undefined] : [[next], node];
    }
    throw new Failure("redirects");
  }

  /** @param {boolean} redirected */
  #hello(redirected) {
    const { name, room, spectate, skin, token, existing } = this.#wish;
    const flags = (existing ? Flag.existing : 0) | (spectate ? Flag.spectate : 0) | (redirected ? Flag.redirected : 0);
    const hello = [Send.hello, VERSION, VERSION, name, this.#welcome?.room ?? room, flags, skin, token, this.#resumeToken];
    if (this.#welcome?.chatMark) hello.push(0, this.#welcome.chatMark); // after the seed
    return hello;
  }

  /**
   * Lasts as long as one connection. Returns the node to go to next, if any.
   * @param {Link} link
   * @param {Node | null} node
   * @param {boolean} redirected
   * @param {(message: Message) => void} receive
   * @returns {Promise<Node | null>}
   */
  async #converse(link, node, redirected, receive) {
    const asked = performance.now();
    link.send(this.#encode(this.#hello(redirected)));

    let over = false;
    let watch;
    try {
      return await new Promise((resolve, reject) => {
        // Silence is counted in turns of the timer, so that a page which was
        // itself held up reads what is waiting before it blames the link.
        let silence = 0;
        let patience = ANSWER_MS;
        watch = setInterval(() => {
          silence += WATCH_MS;
          if (silence > patience) resolve(null);
        }, WATCH_MS);

        /** @param {Message} message */
        const handle = (message) => {
          if (message.type === "bye") return reject(new Failure(message.code, message.text));
          if (message.type === "redirect") return resolve({ address: message.address, pin: message.pin });
          if (message.type === "welcome") {
            if (message.chatMark !== this.#welcome?.chatMark) this.#lastLine = 0; // a spectator may have come to another room of that code
            this.#welcome = message;
            this.#link = link;
            this.routes.home = node;
            this.transport = link.transport;
            this.resuming = false;
            this.roundTrip = performance.now() - asked;
            patience = Math.max(MIN_SILENCE_MS, SILENT_STEPS * message.step);
            if (this.#stopped !== null) return resolve(null);
            this.#resume(message, receive);
          }
          if (message.type === "nodes") this.routes.nodes = message.nodes;
          else if (message.type === "taken") this.outbox.confirm(message.count);
          else if (this.#link === link && !this.#leaving && !this.#repeated(message)) receive(message);
        };

        link.listen((bytes, reliable) => {
          if (over) return;
          silence = 0;
          this.heardAt = performance.now();
          this.bytesIn += bytes.length;
          try {
            const message = parse(bytes);
            if (message) handle(message);
          } catch (error) {
            if (!(error instanceof Malformed)) reject(error);
            else if (reliable) reject(new Failure("garbled"));
          }
        }).then(() => resolve(null), (error) => reject(error instanceof Malformed ? new Failure("garbled") : error));
      });
    } finally {
      over = true;
      clearInterval(watch);
    }
  }
}
