/** The features that a word has or could have, each with its values, in a steady order. */

import { guessesOf, selected } from "./state.js";
import { nameOf, splitItems } from "./tree/cells.js";

/** @import {Label} from "./records.js" */
/** @import {State} from "./state.js" */
/** @typedef {{name: string, present: string | undefined, values: string[]}} FeatureRow */

/** So many rows have a digit. */
const NUMBERED = 9;

/**
 * Single features such as `Case=Gen`, the likeliest for the selected word first: those that the
 * parser considers, those that go with its UPOS, and then all others.
 * @param {State} state
 * @param {Label[]} labels
 */
export function likelyFeatures(state, labels) {
  const word = selected(state);
  const guessed = (guessesOf(state).get(word.id)?.feats ?? []).map(([feats]) => feats);
  const alike = state.known.tagSets.filter(({ upos }) => upos === word.upos);
  const sets = [word.feats, ...guessed, ...alike.map(({ feats }) => feats)];
  return [...new Set([...sets.flatMap(splitItems), ...labels.map(({ value }) => value)])];
}

/**
 * The nine likeliest features come first, in the alphabet's order, so that a feature's digit stays
 * the same while its value is changed. Values are in the project's order of frequency.
 * @param {State} state
 * @param {Label[]} labels The project's features, the commonest first.
 * @returns {FeatureRow[]}
 */
export function featureRows(state, labels) {
  const likely = likelyFeatures(state, labels);
  const byUse = [...new Set([...labels.map(({ value }) => value), ...likely])];
  const present = splitItems(selected(state).feats);
  const names = [...new Set(likely.map(nameOf))];
  return [...names.slice(0, NUMBERED).sort(), ...names.slice(NUMBERED)].map((name) => ({
    name,
    present: present.find((feature) => nameOf(feature) === name),
    values: byUse.filter((feature) => nameOf(feature) === name),
  }));
}
