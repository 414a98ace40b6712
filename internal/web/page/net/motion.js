/**
 * Where something is, and the step that it takes next, in length units. What runs for
 * every entity in every frame fills in one of these, and so makes no garbage.
 */
export class Motion {
  x = 0;
  y = 0;
  stepX = 0;
  stepY = 0;
}

/** Math.hypot is many times slower, and makes garbage. @param {number} x @param {number} y */
export const length = (x, y) => Math.sqrt(x * x + y * y);
