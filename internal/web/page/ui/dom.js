// Everything that the page shows goes through textContent, so nothing that a
// player or a server says can become markup.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Writes only a change, which spares a layout and a screen reader. @param {HTMLElement} target @param {string} text */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {HTMLElement} target @param {boolean} visible */
export function show(target, visible) {
  if (target.hidden === visible) target.hidden = !visible;
}

/** @type {WeakMap<HTMLElement, string>} */
const built = new WeakMap();

/**
 * Replaces the children if what they show has changed.
 * @param {HTMLElement} target @param {unknown} content @param {() => Node[]} build
 */
export function rebuild(target, content, build) {
  const key = JSON.stringify(content);
  if (built.get(target) === key) return;
  built.set(target, key);
  target.replaceChildren(...build());
}

/** @param {HTMLElement} target @param {() => void} action */
export function onPress(target, action) {
  target.addEventListener("click", (event) => {
    // After a click the space bar must shoot, and not press this again.
    if (event.detail > 0) target.blur();
    action();
  });
}

/** Runs the element's CSS animation from its start. @param {HTMLElement} target */
export function animate(target) {
  target.classList.remove("run");
  void target.offsetWidth;
  target.classList.add("run");
}

/** What a field holds, less the line breaks and direction marks that pasted text brings, and the server refuses. @param {HTMLInputElement} input */
export const typed = (input) => input.value.replace(/\p{Bidi_Control}/gu, "").replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ").trim();

/** Gives the focus to a card and not to a button in it, which a key still held from the game would press. @param {HTMLElement} screen */
export function focusCard(screen) {
  /** @type {HTMLElement | null} */ (screen.querySelector(".card"))?.focus({ preventScroll: true });
}
