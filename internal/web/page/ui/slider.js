/** A range input that follows a value, except while someone is moving it. */
export class Slider {
  #input;
  #moving = false;

  /** @param {HTMLInputElement} input @param {(value: number) => void} chosen */
  constructor(input, chosen) {
    this.#input = input;
    const settle = () => {
      if (this.#moving) chosen(input.valueAsNumber);
      this.#moving = false;
    };
    input.addEventListener("input", () => (this.#moving = true));
    // A drag that ends where it began is no "change".
    for (const type of ["change", "touchend", "touchcancel", "blur"]) input.addEventListener(type, settle);
    addEventListener("pointerup", settle);
  }

  /** Returns the value that it then shows. @param {number} value */
  follow(value) {
    if (!this.#moving) this.#input.valueAsNumber = value;
    return this.#input.valueAsNumber;
  }
}
