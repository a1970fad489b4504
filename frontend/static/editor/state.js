/** The editor's immutable state, with the one undo history that all views share. */

import { guessesFor, isDoubtful, proposedSentence } from "./parser/guesses.js";
import { isApproved } from "./records.js";
import { readSentence, writeSentence } from "./tree/conllu.js";
import { changedIds } from "./tree/differences.js";
import { findProblems } from "./tree/problems.js";
import {
  BLANK,
  EditError,
  mapWords,
  nodesOf,
  remembered,
  tokenAt,
  tokensById,
  wordsOf,
} from "./tree/sentence.js";
import { ancestorsOf } from "./tree/structure.js";

/** @import {Proposal} from "./parser/guesses.js" */
/** @import {SentenceRecord} from "./records.js" */
/** @import {Problem} from "./tree/problems.js" */
/** @import {Sentence, Standing} from "./tree/sentence.js" */
/**
 * @typedef {{view: "arcs" | "tree" | "table" | "text", zoom: number, mending: boolean,
 *   rootRelation: string}} Settings
 */
/** @typedef {{sentence: Sentence, selection: string, moved: readonly string[]}} Step */
/**
 * The editor waits for a word to be picked. `letters` is what has been typed of a hint, and is null
 * when the pick is by pointer.
 * @typedef {{purpose: "head" | "enhanced" | "goto", letters: string | null, target: string}}
 *   Picking
 */
/** @typedef {{text: string, error: string | null, origin: Sentence}} Typing In the text view. */
/** @typedef {{text: string, isError?: boolean}} Note */
/**
 * @typedef {object} Around What is no part of an undo step.
 * @property {SentenceRecord} record What the edits started from.
 * @property {SentenceRecord | null} newer The same version, as a newer model parses it.
 * @property {readonly Step[]} past
 * @property {readonly Step[]} future
 * @property {readonly string[]} folded
 * @property {readonly string[]} marked Words picked out besides the selected one.
 * @property {readonly Problem[]} warnings From the server's last check.
 * @property {Proposal | null} proposal
 * @property {number | null} model The model whose tree the person started from.
 * @property {Picking | null} picking
 * @property {Typing | null} typing
 * @property {Note | null} note
 * @property {Settings} settings
 */
/** @typedef {Readonly<Step & Around>} State */

/** @type {Settings} */
export const DEFAULT_SETTINGS = { view: "arcs", zoom: 1, mending: true, rootRelation: "root" };

/** A record's tree, with each arc's standing. */
export const sentenceOf = remembered((/** @type {SentenceRecord} */ record) => {
  const sentence = readSentence(record.conllu);
  const proposed = record.proposal && tokensById(proposedSentence(record.proposal));
  return mapWords(sentence, (word) => {
    const rival = proposed?.get(word.id);
    const isCorrected =
      record.source === "person" && (rival?.head !== word.head || rival.deprel !== word.deprel);
    /** @type {Standing} */
    let standing = "given";
    if (record.source === "parser" && !record.given_arcs.includes(Number(word.id)))
      standing = "proposed";
    if (isApproved(record) || isCorrected) standing = "decided";
    return { ...word, standing };
  });
});

/** @param {SentenceRecord} record @param {Settings} settings @returns {State} */
export function openState(record, settings = DEFAULT_SETTINGS) {
  const sentence = sentenceOf(record);
  /** @type {State} */
  const state = {
    record,
    sentence,
    settings,
    selection: "1",
    proposal: record.proposal,
    model: record.proposal?.model ?? null,
    moved: [],
    past: [],
    future: [],
    folded: [],
    marked: [],
    warnings: [],
    newer: null,
    picking: null,
    typing: null,
    note: null,
  };
  return { ...state, selection: needingAttention(state)[0] ?? "1" };
}

/** @param {State} state */
export const selected = (state) => tokenAt(state.sentence, state.selection);

/**
 * The selected word and the marked ones, in order.
 * @param {State} state
 */
export const selectedIds = ({ sentence, selection, marked }) =>
  nodesOf(sentence)
    .map(({ id }) => id)
    .filter((id) => id === selection || marked.includes(id));

/** @param {State} state */
export const isReadOnly = (state) => state.record.can_edit === false;

/** @param {State} state */
export const guessesOf = (state) => guessesFor(state.proposal, state.sentence);

/** @param {State} state */
export const isDirty = (state) =>
  writeSentence(state.sentence) !== state.record.conllu || Boolean(state.typing?.error);

const changesSince = remembered((/** @type {SentenceRecord} */ record) =>
  remembered(
    (/** @type {Sentence} */ sentence) => new Set(changedIds(sentenceOf(record), sentence)),
  ),
);

/**
 * The IDs of the tokens that differ from the saved sentence.
 * @param {State} state
 */
export const unsavedIds = (state) => changesSince(state.record)(state.sentence);

export const problemsOf = remembered((/** @type {State} */ state) => [
  ...findProblems(state.sentence, state.record.several_roots),
  ...state.warnings,
]);

export const doubtfulIds = remembered((/** @type {State} */ state) => {
  const guesses = guessesOf(state);
  const doubtful = wordsOf(state.sentence).filter((word) => isDoubtful(word, guesses.get(word.id)));
  return new Set(doubtful.map(({ id }) => id));
});

/**
 * In order, the words that are doubtful, unfinished or broken.
 * @param {State} state
 */
export function needingAttention(state) {
  const faulty = new Set(
    problemsOf(state)
      .filter(({ severity }) => severity !== "warning")
      .map(({ word }) => word),
  );
  return wordsOf(state.sentence)
    .filter(({ id, deprel }) => doubtfulIds(state).has(id) || faulty.has(id) || deprel === BLANK)
    .map(({ id }) => id);
}

/**
 * Select a word, unfolding whatever hides it.
 * @param {State} state
 * @param {string} id
 * @returns {State}
 */
export function select(state, id) {
  const above = ancestorsOf(state.sentence, id).filter((head) => head !== id);
  const hides = state.folded.some((head) => above.includes(head));
  const folded = hides ? state.folded.filter((head) => !above.includes(head)) : state.folded;
  return { ...state, selection: id, folded, picking: null, note: null };
}

/** @param {State} state @param {string} text @param {boolean} isError @returns {State} */
export const noting = (state, text, isError = false) => ({ ...state, note: { text, isError } });

/**
 * Refuse to go on while the text view holds text that is no sentence yet.
 * @param {State} state
 */
export function requireReadableText(state) {
  if (state.typing?.error)
    throw new EditError(`Mend the CoNLL-U text first, or undo. ${state.typing.error}`);
}

/**
 * A save's answer can change the sentence under an open dialog, whose word may then be another.
 * @param {State} asked
 * @param {State} now
 */
export function requireSameSentence(asked, now) {
  const [before, after] = [asked, now].map(({ sentence }) => writeSentence(sentence));
  if (asked.record.id !== now.record.id || before !== after) {
    throw new EditError("The sentence changed while you were typing. Look at it, and try again.");
  }
}

/** @param {State} state @returns {Step} */
const stepOf = ({ sentence, selection, moved }) => ({ sentence, selection, moved });

/** @param {State} state @param {Step} step @returns {State} */
export function showing(state, { sentence, selection, moved }) {
  const idsOf = (/** @type {Sentence} */ shown) =>
    nodesOf(shown)
      .map(({ id }) => id)
      .join();
  const byId =
    idsOf(sentence) === idsOf(state.sentence) ? {} : { folded: [], marked: [], warnings: [] };
  const nearest = `${Math.max(1, Math.min(parseInt(selection), wordsOf(sentence).length))}`;
  const next = { ...state, ...byId, sentence, moved, typing: null };
  return select(next, tokensById(sentence).has(selection) ? selection : nearest);
}

/**
 * Make an edit one step of the history.
 * @param {State} state
 * @param {Sentence} sentence
 * @param {Partial<Step>} step
 * @returns {State}
 */
export function commit(state, sentence, { selection = state.selection, moved = [] } = {}) {
  if (isReadOnly(state)) throw new EditError("You may view this project, but not change it.");
  requireReadableText(state);
  if (JSON.stringify(sentence) === JSON.stringify(state.sentence)) return select(state, selection);
  return {
    ...showing(state, { sentence, selection, moved }),
    past: [...state.past, stepOf(state)],
    future: [],
  };
}

/** @param {State} state @returns {State} */
export function undo(state) {
  if (state.typing?.error) return { ...state, typing: null, note: null };
  const step = state.past.at(-1);
  if (!step) return state;
  return {
    ...showing(state, step),
    past: state.past.slice(0, -1),
    future: [...state.future, stepOf(state)],
  };
}

/** @param {State} state @returns {State} */
export function redo(state) {
  const step = state.future.at(-1);
  if (!step || state.typing?.error) return state;
  return {
    ...showing(state, step),
    past: [...state.past, stepOf(state)],
    future: state.future.slice(0, -1),
  };
}

/** @param {State} state @param {Partial<Settings>} changes @returns {State} */
export const withSettings = (state, changes) => ({
  ...state,
  settings: { ...state.settings, ...changes },
});
