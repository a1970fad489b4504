/**
 * Ranks whole analyses (lemma, UPOS, XPOS and features) for a word. They come from the parser, from
 * precedents for the word's form, and from the combinations of tags that the project uses. Any of
 * the three may be missing.
 */

import { openTags } from "./parser/standing.js";
import { TAG_COLUMNS, annotatedColumns } from "./rows.js";
import { guessesOf, selected } from "./state.js";
import { nameOf, splitItems } from "./tree/cells.js";
import { BLANK, remembered, wordsOf } from "./tree/sentence.js";

/** @import {Analysis, Guess} from "./parser/guesses.js" */
/** @import {TagColumn} from "./rows.js" */
/** @import {State} from "./state.js" */
/** @import {Token} from "./tree/sentence.js" */
/**
 * `probability` is the parser's, and `count` the number of precedents. Either can be 0. `score`
 * only orders the list.
 * @typedef {Analysis & {score: number, probability: number, count: number}} Ranked
 */

export const OFFERED_ANALYSES = 5;
/** The columns that a tag set fills. */
export const TAGS = /** @type {const} */ (["upos", "xpos", "feats"]);
/** How far each source counts, beside the parser's own probability for a whole analysis. */
const WEIGHTS = { precedent: 0.7, tagSet: 0.2, unattested: 0.005 };
/** The chance given to a tag that is not among the parser's choices. */
const UNLISTED = 0.01;

/** @param {Token} a @param {Token} b @param {string} language */
export function isSameForm(a, b, language) {
  const locale = /^(tr|az)(?![a-z])/i.test(language) ? "tr" : "en";
  const [first, second] = [a, b].map(({ form }) => form.normalize().toLocaleLowerCase(locale));
  return first === second;
}

/** @param {Analysis} a @param {Analysis} b @param {readonly TagColumn[]} columns */
export const agreeOn = (a, b, columns) => columns.every((column) => a[column] === b[column]);

/**
 * The names of the features in which two FEATS cells differ.
 * @param {string} a
 * @param {string} b
 */
export function differingFeatures(a, b) {
  const [first, second] = [featuresByName(a), featuresByName(b)];
  const names = [];
  for (const [name, feature] of first) if (second.get(name) !== feature) names.push(name);
  for (const name of second.keys()) if (!first.has(name)) names.push(name);
  return names;
}

/** @type {Map<string, Map<string, string>>} Every tag set is compared each time a word is selected. */
const readCells = new Map();

/** @param {string} cell */
function featuresByName(cell) {
  const features =
    readCells.get(cell) ?? new Map(splitItems(cell).map((each) => [nameOf(each), each]));
  readCells.set(cell, features);
  return features;
}

/**
 * Approved analyses of the word's form, and those that people gave it elsewhere in this sentence.
 * @param {State} state
 * @param {Token} word
 */
export function precedentsOf(state, word) {
  const here = wordsOf(state.sentence).filter(
    (other) =>
      other.id !== word.id &&
      other.upos !== BLANK &&
      !openTags(other).includes("upos") &&
      isSameForm(other, word, state.record.language),
  );
  return [
    ...(state.known.precedents.get(word.form) ?? []),
    ...here.map((other) => ({ ...other, count: 1 })),
  ];
}

/**
 * How well a tag set fits the word, from the parser's choices for each column. Without choices, a
 * set fits the better the less it changes.
 * @param {Analysis} tags
 * @param {Token} word
 * @param {Guess | undefined} guess
 */
function fit(tags, word, guess) {
  const chances = TAGS.map((column) => {
    const choices = guess?.[column] ?? [];
    const listed = choices.find(([value]) => value === tags[column])?.[1];
    const changes =
      column === "feats"
        ? differingFeatures(tags.feats, word.feats).length
        : Number(tags[column] !== word[column]);
    if (choices.length) return Math.max(listed ?? 0, UNLISTED * 0.4 ** changes);
    return word[column] === BLANK ? 1 : 0.2 ** changes;
  });
  return chances.reduce((product, chance) => product * chance);
}

/**
 * Every combination of the parser's choices, for proposals stored without whole analyses.
 * @param {Token} word
 * @param {Guess} guess
 */
function combinations(word, guess) {
  const [upos, xpos, feats] = TAGS.map((column) =>
    guess[column].length ? guess[column].slice(0, 3).map(([value]) => value) : [word[column]],
  );
  return upos.flatMap((u) =>
    xpos.flatMap((x) => feats.map((f) => ({ lemma: word.lemma, upos: u, xpos: x, feats: f }))),
  );
}

/**
 * @param {State} state
 * @param {Token} word
 * @returns {Generator<Analysis & Partial<Ranked> & {score: number}>}
 */
function* candidates(state, word) {
  const guess = guessesOf(state).get(word.id);
  for (const analysis of guess?.analyses ?? []) yield { ...analysis, score: analysis.probability };

  const precedents = precedentsOf(state, word);
  const total = precedents.reduce((sum, { count }) => sum + count, 1);
  for (const precedent of precedents) {
    const score = (WEIGHTS.precedent * precedent.count) / total;
    yield { ...precedent, score };
    yield { ...word, lemma: precedent.lemma, score: score / 20 };
  }
  for (const [lemma, probability] of guess?.lemma ?? [])
    yield { ...word, lemma, score: probability * fit(word, word, guess) };

  const { tagSets } = state.known;
  for (const tags of tagSets) {
    const commonness = ((tags.count + 0.5) / (tagSets[0].count + 0.5)) ** 0.3;
    const score = WEIGHTS.tagSet * commonness * fit(tags, word, guess);
    yield { ...tags, lemma: word.lemma, count: 0, score };
  }
  if (guess && !guess.analyses?.length) {
    for (const tags of combinations(word, guess))
      yield { ...tags, score: WEIGHTS.unattested * fit(tags, word, guess) };
  }
}

/**
 * The best first, and among them those that agree with the cells that the person typed. Columns that
 * the project does not annotate have the word's own values.
 * @param {State} state
 * @param {Token} word
 */
export function rankedAnalyses(state, word) {
  const columns = annotatedColumns(state);
  /** @type {Map<string, Ranked>} */
  const found = new Map();
  for (const candidate of candidates(state, word)) {
    const [upos, lemma, xpos, feats] = TAG_COLUMNS.map((column) => {
      const isOffered = column === "feats" || candidate[column] !== BLANK;
      const keepsLemma = column === "lemma" && word.typedTags?.includes(column);
      return (columns.includes(column) && isOffered && !keepsLemma ? candidate : word)[column];
    });
    const key = [upos, lemma, xpos, feats].join("\t");
    const sum = found.get(key) ?? { upos, lemma, xpos, feats, score: 0, probability: 0, count: 0 };
    sum.score += candidate.score;
    sum.probability += candidate.probability ?? 0;
    sum.count += candidate.count ?? 0;
    found.set(key, sum);
  }
  const agrees = (/** @type {Ranked} */ each) => Number(agreeOn(each, word, word.typedTags ?? []));
  return [...found.values()].sort((a, b) => agrees(b) - agrees(a) || b.score - a.score);
}

/** Every analysis of the selected word but its present one, the best first. */
export const otherAnalyses = remembered((/** @type {State} */ state) => {
  const word = selected(state);
  return rankedAnalyses(state, word).filter((each) => !agreeOn(each, word, TAG_COLUMNS));
});

/** @param {State} state */
export const offeredAnalyses = (state) => otherAnalyses(state).slice(0, OFFERED_ANALYSES);
