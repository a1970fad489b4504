/** A person's decisions about tags. Each is one undo step, with the cells that follow from it. */

import { TAGS, agreeOn, isSameForm, rankedAnalyses } from "./analyses.js";
import { openTags, withChecked } from "./parser/standing.js";
import { TAG_COLUMNS, annotatedColumns, isMiscRow, rowName, withMiscValue } from "./rows.js";
import { commit, guessesOf, noting, selected } from "./state.js";
import { splitItems } from "./tree/cells.js";
import { BLANK, mapWords, tokenAt, withCells, wordsOf } from "./tree/sentence.js";
import { setCell } from "./tree/words.js";

/** @import {Analysis} from "./parser/guesses.js" */
/** @import {Row, TagColumn} from "./rows.js" */
/** @import {State} from "./state.js" */
/** @import {Sentence, Token} from "./tree/sentence.js" */

/** @type {Record<TagColumn, TagColumn[]>} The columns that may follow from a change to each. */
const FOLLOWERS = {
  upos: ["xpos", "feats", "lemma"],
  xpos: ["upos", "feats"],
  feats: ["xpos"],
  lemma: [],
};

/** @param {Analysis} analysis @param {readonly TagColumn[]} columns */
const cellsOf = (analysis, columns) =>
  Object.fromEntries(columns.map((column) => [column, analysis[column]]));

/**
 * Give the selected word an analysis.
 * @param {State} state
 * @param {Analysis} analysis
 */
export function takeAnalysis(state, analysis) {
  const columns = annotatedColumns(state);
  const word = withChecked({ ...selected(state), ...cellsOf(analysis, columns) }, columns);
  return commit(state, withCells(state.sentence, word.id, { ...word, typedTags: [] }));
}

/**
 * Set the selected word's cell in a row. If it is a tag, refill the tags that no longer fit it.
 * @param {State} state
 * @param {Row} row
 * @param {string} text
 */
export function editRow(state, row, text) {
  const before = selected(state);
  const sentence = withValue(state.sentence, before.id, row, text);
  if (isMiscRow(row)) return commit(state, sentence);
  const word = tokenAt(sentence, before.id);
  const isChanged = word[row] !== before[row];
  const filled = isChanged && state.settings.mending ? refilled(state, word, row) : word;
  // An XPOS or a set of features settles the other tags. A UPOS leaves them to be checked.
  const settles = isChanged && (row === "xpos" || row === "feats");
  const settled = settles ? TAGS.filter((tag) => filled[tag] !== BLANK) : [];
  const next = commit(state, withCells(sentence, word.id, withChecked(filled, settled)));
  const followed = TAG_COLUMNS.filter((column) => filled[column] !== word[column]);
  if (!followed.length) return next;
  return noting(
    next,
    `${followed.map(rowName).join(", ")} changed to fit. One undo takes it all back.`,
  );
}

/**
 * Set some of the selected word's tags or its relation, as a precedent has them, in one step.
 * @param {State} state
 * @param {Record<string, string>} cells By column.
 */
export function takeCells(state, cells) {
  let next = state;
  if (cells.deprel)
    next = commit(next, setCell(next.sentence, next.selection, "deprel", cells.deprel));
  for (const column of annotatedColumns(state).filter((each) => each in cells))
    next = editRow(next, column, cells[column]);
  return commit(state, next.sentence);
}

/**
 * Set cells along a row from the selected word on, as when cells are pasted from a spreadsheet.
 * @param {State} state
 * @param {Row} row
 * @param {string[]} texts
 */
export function fillRow(state, row, texts) {
  const words = wordsOf(state.sentence).filter(({ id }) => +id >= +state.selection);
  const sentence = words
    .slice(0, texts.length)
    .reduce((soFar, { id }, index) => withValue(soFar, id, row, texts[index]), state.sentence);
  const spare = texts.length - words.length;
  const next = commit(state, sentence);
  return spare > 0
    ? noting(next, `The sentence ended with ${spare} of the cells left over.`, true)
    : next;
}

/** @param {Sentence} sentence @param {string} id @param {Row} row @param {string} text */
function withValue(sentence, id, row, text) {
  const token = tokenAt(sentence, id);
  if (isMiscRow(row))
    return setCell(sentence, id, "misc", withMiscValue(token.misc, rowName(row), text));
  const typedTags = [...new Set([...(token.typedTags ?? []), row])];
  const marked = withCells(sentence, id, { ...withChecked(token, [row]), typedTags });
  return setCell(marked, id, row, text);
}

/**
 * The word with the best analysis that agrees with its typed cells, unless its tags already fit.
 * @param {State} state
 * @param {Token} word With the changed cell.
 * @param {TagColumn} changed
 * @returns {Token}
 */
function refilled(state, word, changed) {
  const annotated = annotatedColumns(state);
  const free = FOLLOWERS[changed].filter(
    (column) => annotated.includes(column) && !word.typedTags?.includes(column),
  );
  const fixed = TAGS.filter((column) => annotated.includes(column) && !free.includes(column));
  const attested = [
    ...state.known.tagSets,
    ...(state.known.precedents.get(word.form) ?? []),
    ...(guessesOf(state).get(word.id)?.analyses ?? []),
  ];
  const fitting = attested.filter((each) => agreeOn(each, word, fixed));
  const open = free.filter((column) => openTags(word).includes(column));
  if (!fitting.length) {
    // Nothing is known of this UPOS. What the parser chose for the old one cannot be right for it.
    const isStale = changed === "upos" && !attested.some(({ upos }) => upos === word.upos);
    const stale = isStale ? open.filter((column) => column !== "lemma") : [];
    return { ...word, ...Object.fromEntries(stale.map((column) => [column, BLANK])) };
  }
  const isParsers = changed === "upos" && open.includes("feats");
  if (!isParsers && isCoherent(word, fitting, free)) return word;
  const isAttested = (/** @type {Analysis} */ analysis) =>
    fitting.some((each) =>
      agreeOn(
        each,
        analysis,
        TAGS.filter((tag) => annotated.includes(tag)),
      ),
    );
  const best = rankedAnalyses(state, word).find(isAttested);
  if (!best) return word;
  const taken = free.filter((column) => column !== "lemma" || open.includes(column));
  const retagged = { ...word, ...cellsOf(best, taken) };
  // A person's features stay if each of them can go with the new tags.
  const keeping = { ...retagged, feats: word.feats };
  return !isParsers && isCoherent(keeping, fitting, free) ? keeping : retagged;
}

/**
 * Whether the word's UPOS and XPOS are attested together, and each of its features with them.
 * @param {Token} word
 * @param {Analysis[]} attested
 * @param {TagColumn[]} free The columns that may change. The others are known to agree.
 */
function isCoherent(word, attested, free) {
  const tags = free.filter((column) => column === "upos" || column === "xpos");
  const alike = attested.filter((each) => agreeOn(each, word, tags));
  if (!free.includes("feats")) return alike.length > 0;
  if (word.feats === BLANK) return alike.some(({ feats }) => feats === BLANK);
  const features = new Set(alike.flatMap(({ feats }) => splitItems(feats)));
  return splitItems(word.feats).every((feature) => features.has(feature));
}

/**
 * The other words of the selected word's form that have another analysis, and were not retagged by hand.
 * @param {State} state
 */
export function wordsToMatch(state) {
  const [word, columns] = [selected(state), annotatedColumns(state)];
  if (columns.every((column) => word[column] === BLANK)) return [];
  return wordsOf(state.sentence).filter(
    (other) =>
      !agreeOn(other, word, columns) &&
      !other.typedTags &&
      isSameForm(other, word, state.record.language),
  );
}

/**
 * Give the selected word's analysis to every such word in the sentence.
 * @param {State} state
 */
export function repeatAnalysis(state) {
  const [word, columns] = [selected(state), annotatedColumns(state)];
  const moved = wordsToMatch(state).map(({ id }) => id);
  const sentence = mapWords(state.sentence, (other) =>
    other.id === word.id || moved.includes(other.id)
      ? withChecked({ ...other, ...cellsOf(word, columns) }, columns)
      : other,
  );
  const text = `${moved.length} more “${word.form}” now ${moved.length === 1 ? "has" : "have"} this analysis.`;
  return noting(commit(state, sentence, { moved }), text);
}
