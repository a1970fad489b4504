/** What is drawn over the tree while a word is being picked. */

import { shape } from "../drawing/shapes.js";
import { hintsOf } from "../hints.js";

/** @import {Scene} from "../drawing/scene.js" */
/** @import {State} from "../state.js" */

/**
 * Hints take the place of the words' tags, so that the words themselves stay readable.
 * @param {State} state
 * @param {Scene} scene
 */
export function drawHints(state, scene) {
  const hints = hintsOf(state);
  const badges = scene.nodes.flatMap(({ id, x, y }) => {
    const letters = hints.get(id);
    if (!letters) return [];
    const width = 12 + 9 * letters.length;
    return shape(
      "g",
      {
        class: "hint",
        "data-hint": letters,
        "data-mention": id,
        transform: `translate(${x} ${y + 42})`,
      },
      [
        shape("rect", { x: -width / 2, y: -10, width, height: 20, rx: 5 }),
        shape("text", { y: 5 }, letters),
      ],
    );
  });
  return shape("g", {}, badges);
}

/**
 * The arc that would be made, from the pointer to the word being attached.
 * @param {{x: number, y: number}} word
 * @param {{x: number, y: number}} pointer
 */
export function tetherPath(word, pointer) {
  const top = Math.min(word.y, pointer.y) - Math.min(90, 24 + Math.abs(pointer.x - word.x) / 5);
  return `M${pointer.x} ${pointer.y}C${pointer.x} ${top} ${word.x} ${top} ${word.x} ${word.y}`;
}
