/** Moves the selection along the words and through the tree. */

import { figureOf } from "./drawing/figure.js";
import { needingAttention, noting, problemsOf, select, selected } from "./state.js";
import { nodesOf, tokensById } from "./tree/sentence.js";
import { isRightToLeft } from "./tree/spacing.js";
import { dependentsOf } from "./tree/structure.js";

/** @import {State} from "./state.js" */

/**
 * The IDs of the words on show, in reading order.
 * @param {State} state
 */
export function shownIds(state) {
  const folded = state.settings.view === "table" ? [] : state.folded;
  return figureOf(state.sentence, folded, []).nodes.map(({ id }) => id);
}

/**
 * A step to the right on screen, as a step in reading order.
 * @param {State} state
 * @param {number} rightward
 */
export const inReadingOrder = (state, rightward) =>
  isRightToLeft(state.sentence) ? -rightward : rightward;

/** @param {readonly string[]} ids @param {string} id @param {number} steps */
export const stepAmong = (ids, id, steps) =>
  ids[Math.max(0, Math.min(ids.length - 1, ids.indexOf(id) + steps))];

/** @param {State} state @param {number} steps */
export const moveByWords = (state, steps) =>
  select(state, stepAmong(shownIds(state), state.selection, steps));

/** @param {State} state @param {number} steps */
export function moveBySiblings(state, steps) {
  const siblings = dependentsOf(state.sentence, selected(state).head).map(({ id }) => id);
  return select(state, stepAmong(siblings, state.selection, steps) ?? state.selection);
}

/** @param {State} state */
export function moveUp(state) {
  if (state.settings.view === "table") return moveByWords(state, -1);
  const { head } = selected(state);
  return tokensById(state.sentence).has(head) ? select(state, head) : state;
}

/**
 * To the nearest dependent.
 * @param {State} state
 */
export function moveDown(state) {
  if (state.settings.view === "table") return moveByWords(state, 1);
  const distance = (/** @type {{id: string}} */ { id }) => Math.abs(+id - +state.selection);
  const [nearest] = dependentsOf(state.sentence, state.selection).toSorted(
    (a, b) => distance(a) - distance(b),
  );
  return nearest ? select(state, nearest.id) : state;
}

/**
 * The next of `ids` in a direction, going round at the end.
 * @param {State} state
 * @param {(string | null)[]} ids
 * @param {number} direction
 * @param {string} otherwise
 */
function moveToNext(state, ids, direction, otherwise) {
  const order = nodesOf(state.sentence).map(({ id }) => id);
  if (direction < 0) order.reverse();
  const start = order.indexOf(state.selection) + 1;
  const next = [...order.slice(start), ...order.slice(0, start)].find((id) => ids.includes(id));
  return next ? select(state, next) : noting(state, otherwise);
}

/** @param {State} state @param {number} direction */
export const moveToDoubt = (state, direction) =>
  moveToNext(
    state,
    needingAttention(state),
    direction,
    "No doubts are left. Look the tree over, and approve it.",
  );

/** @param {State} state */
export const moveToProblem = (state) =>
  moveToNext(
    state,
    problemsOf(state).map(({ word }) => word),
    1,
    "No word has a problem.",
  );

/** @param {State} state @returns {State} */
export function toggleMark(state) {
  const others = state.marked.filter((id) => id !== state.selection);
  return {
    ...state,
    marked: others.length < state.marked.length ? others : [...others, state.selection],
  };
}

/** @param {State} state @returns {State} */
export function toggleFold(state) {
  const id = state.selection;
  if (state.folded.includes(id))
    return { ...state, folded: state.folded.filter((other) => other !== id) };
  if (!dependentsOf(state.sentence, id).length)
    return noting(state, "This word has no dependents to fold.");
  return select({ ...state, folded: [...state.folded, id] }, id);
}
