/**
 * Whose a word's tags are. A token carries three lists of columns, each empty if it is absent:
 *
 * - `proposedTags`: the parser filled them, and may change them when it hears of a decision.
 * - `checkedTags`: the person has set or accepted them, so they are no longer marked as doubtful.
 * - `typedTags`: the person set them one by one, so refilling after another cell's change keeps them.
 */

import { TAG_COLUMNS } from "../rows.js";
import { BLANK } from "../tree/sentence.js";

/** @import {TagColumn} from "../rows.js" */
/** @import {Token} from "../tree/sentence.js" */

/**
 * The columns of a word that the parser may fill: its own, or all four in a word that has no tags.
 * @param {Token} word
 * @returns {readonly TagColumn[]}
 */
export function openTags(word) {
  const isBare = TAG_COLUMNS.every((column) => word[column] === BLANK);
  const open = word.proposedTags ?? (isBare ? TAG_COLUMNS : []);
  return open.filter((column) => !word.checkedTags?.includes(column));
}

/**
 * The word, with some of its tags accepted by the person.
 * @param {Token} word
 * @param {readonly TagColumn[]} columns
 * @returns {Token}
 */
export function withChecked(word, columns = TAG_COLUMNS) {
  const checkedTags = TAG_COLUMNS.filter(
    (column) => columns.includes(column) || word.checkedTags?.includes(column),
  );
  const proposedTags = openTags(word).filter((column) => !columns.includes(column));
  return { ...word, checkedTags, proposedTags };
}
