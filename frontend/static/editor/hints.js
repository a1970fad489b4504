/** Hint letters: a short name for each word, by which it can be picked from the keyboard. */

import { shownIds } from "./navigation.js";
import { remembered } from "./tree/sentence.js";

/** @import {State} from "./state.js" */

const LETTERS = [..."asdfjklghweruioqtypcvnmbxz"];

/**
 * Hint names, the shortest first. No name is the start of another.
 * @param {number} count
 */
export function hintNames(count) {
  let [names, longer] = [[...LETTERS], /** @type {string[]} */ ([])];
  while (names.length + longer.length < count) {
    if (!names.length) [names, longer] = [longer, []];
    const stem = names.pop();
    longer.push(...LETTERS.map((letter) => stem + letter));
  }
  return [...names, ...longer].slice(0, count);
}

/** By word ID, the hints that still fit what was typed. The nearest words get the shortest. */
export const hintsOf = remembered((/** @type {State} */ state) => {
  const { letters = null, purpose } = state.picking ?? {};
  /** @type {Map<string, string>} */
  const hints = new Map();
  if (letters === null) return hints;
  const ids = shownIds(state);
  const here = ids.indexOf(state.selection);
  const nearestFirst = ids
    .map((id, index) => ({ id, distance: Math.abs(index - here) }))
    .filter(({ id, distance }) => distance && !(purpose === "head" && id.includes(".")))
    .sort((a, b) => a.distance - b.distance);
  for (const [index, name] of hintNames(nearestFirst.length).entries()) {
    if (name.startsWith(letters)) hints.set(nearestFirst[index].id, name.slice(letters.length));
  }
  return hints;
});
