import { offers } from "../play/questions.js";
import { element, make, onPress, rebuild, show, write } from "./dom.js";

/** @import { Move } from "../input/cursor.js" */
/** @import { Client } from "../play/client.js" */
/** @import { Offer } from "../play/questions.js" */

/** A press this soon after the cards appear was meant for the fight: see offer.css. */
const SETTLE_MS = 500;

/** The cards that the player is offered during a match, or a line that says who else is choosing. */
export class OfferCards {
  #answer;
  /** @type {Offer | undefined} */
  #offer;
  #hand = "";
  #dealtAt = 0;
  #current = 0;
  #picked = false;

  /** @param {(question: string, answer: string) => void} answer */
  constructor(answer) {
    this.#answer = answer;
  }

  /** Whether there are cards on the screen. */
  get open() { return this.#offer !== undefined; }

  /** @param {Client} client @param {boolean} sending whether an answer is on its way @param {number} now */
  update(client, sending, now) {
    const all = client.playing ? offers(client) : [];
    const offer = all.find(({ player }) => player === client.player && !client.replay);
    const hand = JSON.stringify(offer && [offer.id, offer.cards]) ?? "";
    // The same hand after an answer is a new one: several can be owed.
    if (hand !== this.#hand || (this.#picked && !sending)) [this.#hand, this.#dealtAt, this.#current, this.#picked] = [hand, now, 0, false];
    this.#offer = offer;

    const names = (client.room?.seats ?? []).filter((seat) => !offer && all.some(({ player }) => player === seat.player)).map(({ name }) => name);
    show(element("choosing"), names.length > 0);
    rebuild(element("choosing"), names, () => [make("span", "", "Choosing: "), ...names.map((name) => make("bdi", "", name))]);
    show(element("offer"), offer !== undefined);
    if (!offer) return;
    write(element("offer-title"), offer.title);
    write(element("offer-time"), String(offer.seconds));
    rebuild(element("offer-cards"), [hand, this.#dealtAt], () => offer.cards.map((card, i) => this.#make(card, i)));
    this.#mark();
  }

  /** @param {Move} move */
  move({ x, y }) {
    if (!this.#offer || !this.#ready()) return;
    this.#current = Math.min(Math.max(this.#current + (x || y), 0), this.#offer.cards.length - 1);
    this.#mark();
  }

  /** Picks a card, or else the marked one, and says whether there is such a card. */
  pick(index = this.#current) {
    const card = this.#offer?.cards[index];
    if (this.#offer && card && this.#ready()) {
      [this.#current, this.#picked] = [index, true];
      this.#answer(this.#offer.name, card.title);
      this.#mark();
    }
    return card !== undefined;
  }

  #ready() { return !this.#picked && performance.now() - this.#dealtAt >= SETTLE_MS; }

  #mark() {
    element("offer").classList.toggle("picked", this.#picked);
    [...element("offer-cards").children].forEach((card, i) => card.classList.toggle("current", i === this.#current));
  }

  /** @param {Offer["cards"][number]} card @param {number} index */
  #make({ title, text }, index) {
    const button = make("button", "", make("kbd", "keys", String(index + 1)), make("b", "", make("bdi", "", title)), make("bdi", "text", text));
    onPress(button, () => this.pick(index));
    // A second finger makes no click while the first holds the stick.
    button.addEventListener("pointerdown", ({ pointerType }) => pointerType === "touch" && this.pick(index));
    return button;
  }
}
