// When a connection breaks, its node may have died with it. So the page asks at
// every place that it knows, and speaks to the first that answers.

import { Close } from "./protocol.js";

/** @import { Link, Node } from "./link.js" */

/** How long one node has to itself, before the next is dialled too. */
const HEAD_START_MS = 1000;

/** The places at which a room can be asked for. A node of null is the page's own server. */
export class Routes {
  /** The node that has the room, as far as is known. @type {Node | null} */
  home = null;
  /** The nodes that the server said to ask if it dies. @type {Node[]} */
  nodes = [];

  #dial;
  /** The dials under way, by address. A slow one goes on for the next race. @type {Map<string | undefined, Promise<Link>>} */
  #pending = new Map();
  /** Takes a link for the race that is on, if there is one. @type {((won: {node: Node | null, link: Link}) => void) | null} */
  #finish = null;

  /** @param {(node: Node | null) => Promise<Link>} dial */
  constructor(dial) {
    this.#dial = dial;
  }

  /** Every place, with another in front at each attempt. @param {number} attempt */
  inTurn(attempt) {
    const all = [this.home, null, ...this.nodes];
    const places = all.filter((node, i) => all.findIndex((other) => other?.address === node?.address) === i);
    return places.map((_, i) => places[(attempt + i) % places.length]);
  }

  /**
   * Returns the first link to open. Each node is dialled when the one before it
   * has failed or had its head start. If all fail, the failure is the first one's.
   * @param {(Node | null)[]} nodes
   */
  async race(nodes) {
    /** @type {Promise<{node: Node | null, link: Link}>} */
    const won = new Promise((resolve) => (this.#finish = resolve));
    const dials = [];
    for (const node of nodes) {
      if (!this.#finish) break;
      const dial = this.#start(node);
      dials.push(dial);
      await Promise.race([won, dial.catch(() => {}), new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
    }
    await Promise.race([won, Promise.allSettled(dials)]);
    if (this.#finish) {
      this.#finish = null;
      await dials[0];
    }
    return won;
  }

  /** @param {Node | null} node */
  #start(node) {
    const dial = this.#pending.get(node?.address) ?? this.#dial(node).finally(() => this.#pending.delete(node?.address)).then((link) => {
      if (this.#finish) this.#finish({ node, link });
      else link.close(Close.hold);
      this.#finish = null;
      return link;
    });
    this.#pending.set(node?.address, dial);
    return dial;
  }
}
