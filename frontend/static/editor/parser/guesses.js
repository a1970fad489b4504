/** The parser's view of each word, carried over to the sentence as it now stands. */

import { alignIds } from "../tree/alignment.js";
import { readSentence } from "../tree/conllu.js";
import { BLANK, remembered, wordsOf } from "../tree/sentence.js";

/** @import {TagColumn} from "../rows.js" */
/** @import {Sentence, Token} from "../tree/sentence.js" */
/** @typedef {[string, number][]} Choices Values with their probabilities, likeliest first. */
/** @typedef {Record<"upos" | "xpos" | "feats" | "lemma", Choices>} TagChoices */
/** @typedef {Record<TagColumn, string>} Analysis */
/** @typedef {(Analysis & {probability: number})[]} Analyses Proposals of older models have none. */
/**
 * @typedef {object} Proposal As the server sends it.
 * @property {number} model
 * @property {number} model_number
 * @property {string} conllu
 * @property {(TagChoices & {confidence: number, analyses?: Analyses, heads: {head: number,
 *   probability: number, relations: Choices}[]})[]} guesses
 */
/** @typedef {{head: string, probability: number, relations: Choices}} Candidate */
/**
 * @typedef {TagChoices & {confidence: number, head?: string, deprel: string, heads: Candidate[],
 *   analyses?: Analyses}} Guess
 */
/** @typedef {Map<string, Guess>} Guesses By word ID. */

/** An arc or a tag is marked as doubtful when it is less likely than this to be right. */
export const DOUBT_BELOW = 0.8;

export const proposedSentence = remembered((/** @type {Proposal} */ { conllu }) =>
  readSentence(conllu),
);

const guessesByProposal = remembered((/** @type {Proposal} */ proposal) =>
  remembered((/** @type {Sentence} */ sentence) => {
    const proposed = proposedSentence(proposal);
    const ids = alignIds(proposed, sentence);
    /** @type {Guesses} */
    const guesses = new Map();
    for (const [index, word] of wordsOf(proposed).entries()) {
      const [id, guess] = [ids.get(word.id), proposal.guesses[index]];
      if (!id) continue;
      const heads = guess.heads.flatMap((candidate) => {
        const head = ids.get(`${candidate.head}`);
        return head ? [{ ...candidate, head }] : [];
      });
      guesses.set(id, { ...guess, heads, head: ids.get(word.head), deprel: word.deprel });
    }
    return guesses;
  }),
);

/** @param {Proposal | null} proposal @param {Sentence} sentence @returns {Guesses} */
export const guessesFor = (proposal, sentence) =>
  proposal ? guessesByProposal(proposal)(sentence) : new Map();

/**
 * The relations that the parser expects of a word under a head.
 * @param {Guess | undefined} guess
 * @param {string} head
 * @returns {Choices}
 */
export const relationsUnder = (guess, head) =>
  guess?.heads.find((candidate) => candidate.head === head)?.relations ?? [];

/**
 * The chance that a word's present arc is right.
 * @param {Token} word
 * @param {Guess} guess
 */
export function confidenceIn(word, guess) {
  if (word.head === guess.head && word.deprel === guess.deprel) return guess.confidence;
  const candidate = guess.heads.find(({ head }) => head === word.head);
  const relation = candidate?.relations.find(([name]) => name === word.deprel);
  return (candidate?.probability ?? 0) * (relation?.[1] ?? 0);
}

/**
 * Whether the parser doubts an arc that the person has not looked at.
 * @param {Token} word
 * @param {Guess | undefined} guess
 */
export function isDoubtful(word, guess) {
  const isOpen = word.standing === "proposed" || word.standing === "given";
  return Boolean(guess && isOpen && word.head !== BLANK && confidenceIn(word, guess) < DOUBT_BELOW);
}

/**
 * Whether the parser doubts a tag that the person has not checked.
 * @param {Token} word
 * @param {Guess | undefined} guess
 * @param {TagColumn} column
 */
export function isDoubtfulTag(word, guess, column) {
  const choices = guess?.[column] ?? [];
  if (!choices.length || word.checkedTags?.includes(column)) return false;
  return (choices.find(([value]) => value === word[column])?.[1] ?? 0) < DOUBT_BELOW;
}
