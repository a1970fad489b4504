/** The editor's immutable state, with the one undo history that all views share. */

import { NOTHING_KNOWN } from "./known-analyses.js";
import { guessesFor, isDoubtful, isDoubtfulTag, proposedSentence } from "./parser/guesses.js";
import { isApproved } from "./records.js";
import { TAG_COLUMNS, rowsOf } from "./rows.js";
import { alignIds } from "./tree/alignment.js";
import { differOnlyInGraph } from "./saving/derived-arcs.js";
import { readSentence, writeSentence } from "./tree/conllu.js";
import { differences } from "./tree/differences.js";
import { findProblems } from "./tree/problems.js";
import {
  BLANK,
  COLUMNS,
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
 *   rootRelation: string, miscKeys: Record<number, string[]>}} Settings `miscKeys` is by project.
 */
/**
 * What undo restores.
 * @typedef {object} Step
 * @property {Sentence} sentence
 * @property {string} selection
 * @property {readonly string[]} moved Words that changed in this step, but not by the person's hand.
 * @property {(Proposal & {replaces: Proposal}) | null} [heard] The parser's guesses since it heard
 *   of the person's decisions.
 */
/**
 * The editor waits for a word to be picked. `letters` is what has been typed of a hint, and is null
 * when the pick is by pointer.
 * @typedef {{purpose: "head" | "enhanced" | "goto", letters: string | null, target: string}}
 *   Picking
 */
/** @typedef {{text: string, error: string | null, origin: Sentence}} Typing In the text view. */
/** @typedef {{text: string, isError?: boolean, isSignedOut?: boolean}} Note */
/**
 * @typedef {object} Around What undo leaves as it is.
 * @property {SentenceRecord} record What the edits started from.
 * @property {SentenceRecord | null} newer The same version, as a newer model parses it.
 * @property {readonly Step[]} past
 * @property {readonly Step[]} future
 * @property {readonly string[]} folded
 * @property {readonly string[]} marked Words picked out besides the selected one.
 * @property {readonly string[]} visited Words that were selected earlier.
 * @property {import("./known-analyses.js").Known} known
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
export const DEFAULT_SETTINGS = {
  view: "arcs",
  zoom: 1,
  mending: true,
  rootRelation: "root",
  miscKeys: {},
};

/** A record's tree, with the standing of each arc and tag. */
export const sentenceOf = remembered((/** @type {SentenceRecord} */ record) => {
  const sentence = { ...readSentence(record.conllu), graphFrom: record.conllu };
  const proposed = record.proposal && tokensById(proposedSentence(record.proposal));
  return mapWords(sentence, (word) => {
    const rival = proposed?.get(word.id);
    const isCorrected =
      record.source === "person" && (rival?.head !== word.head || rival.deprel !== word.deprel);
    /** @type {Standing} */
    let standing = "given";
    if (record.source === "parser" && !record.given_arcs.includes(Number(word.id)))
      standing = "proposed";
    const isAnswered = record.answered_arcs.includes(Number(word.id));
    if (isApproved(record) || isCorrected || isAnswered) standing = "decided";
    const proposedTags = record.proposed_tags[Number(word.id) - 1];
    const checkedTags = TAG_COLUMNS.filter(
      (column) =>
        isApproved(record) ||
        (record.source === "person" && rival && rival[column] !== word[column]),
    );
    return {
      ...word,
      standing,
      ...(proposedTags && { proposedTags }),
      ...(checkedTags.length && { checkedTags }),
    };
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
    visited: [],
    known: NOTHING_KNOWN,
    heard: null,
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
export const guessesOf = ({ heard, proposal, sentence }) =>
  guessesFor(heard && heard.replaces === proposal ? heard : proposal, sentence);

/** @param {State} state */
export const isDirty = (state) =>
  writeSentence(state.sentence) !== state.record.conllu || Boolean(state.typing?.error);

const changesSince = remembered((/** @type {SentenceRecord} */ record) =>
  remembered((/** @type {Sentence} */ sentence) => {
    /** @type {Map<string, readonly string[]>} */
    const changed = new Map();
    for (const { before, after, columns } of differences(sentenceOf(record), sentence))
      if (after) changed.set(after.id, before ? columns : COLUMNS);
    return changed;
  }),
);

/**
 * By token ID, the columns that differ from the saved sentence.
 * @param {State} state
 */
export const unsavedCells = (state) => changesSince(state.record)(state.sentence);

export const problemsOf = remembered((/** @type {State} */ state) => [
  ...findProblems(state.sentence, state.record.several_roots),
  ...state.warnings,
]);

/** The words whose arcs are doubtful. */
export const doubtfulIds = remembered((/** @type {State} */ state) => {
  const guesses = guessesOf(state);
  const doubtful = wordsOf(state.sentence).filter((word) => isDoubtful(word, guesses.get(word.id)));
  return new Set(doubtful.map(({ id }) => id));
});

/** By word ID, the columns on screen whose values are doubtful. */
export const doubtfulTags = remembered((/** @type {State} */ state) => {
  const guesses = guessesOf(state);
  const isSettled = isApproved(state.record);
  const columns = TAG_COLUMNS.filter((column) => !isSettled && rowsOf(state).includes(column));
  const entries = wordsOf(state.sentence).map((word) => {
    const doubted = columns.filter((column) => isDoubtfulTag(word, guesses.get(word.id), column));
    return /** @type {const} */ ([word.id, doubted]);
  });
  return new Map(entries.filter(([, doubted]) => doubted.length));
});

/**
 * The words that the person has passed, which the parser must leave alone: those that were selected
 * earlier, and those before any of them or before the selection, unless they are still doubtful.
 */
export const passedIds = remembered((/** @type {State} */ state) => {
  const furthest = Math.max(...[state.selection, ...state.visited].map(Number));
  const unsure = new Set(needingAttention(state));
  const ids = wordsOf(state.sentence).map(({ id }) => id);
  return new Set(
    ids.filter((id) => state.visited.includes(id) || (Number(id) < furthest && !unsure.has(id))),
  );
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
  const words = wordsOf(state.sentence);
  const needsTags = rowsOf(state).includes("upos") && words.some(({ upos }) => upos !== BLANK);
  const [arcs, tags] = [doubtfulIds(state), doubtfulTags(state)];
  return words
    .filter(({ id, deprel, upos, checkedTags }) => {
      const isUntagged = needsTags && upos === BLANK && !checkedTags?.includes("upos");
      return arcs.has(id) || tags.has(id) || faulty.has(id) || deprel === BLANK || isUntagged;
    })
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
  const isLeft = id !== state.selection && !state.visited.includes(state.selection);
  const visited = isLeft ? [...state.visited, state.selection] : state.visited;
  return { ...state, selection: id, visited, folded, picking: null, note: null };
}

/** @param {State} state @param {string} text @param {boolean} isError @returns {State} */
export const noting = (state, text, isError = false) => ({ ...state, note: { text, isError } });

/**
 * Refuse to go on while the text view holds text that cannot be read as a sentence.
 * @param {State} state
 */
export function requireReadableText(state) {
  if (state.typing?.error)
    throw new EditError(`Mend the CoNLL-U text first, or undo. ${state.typing.error}`);
}

/**
 * The answer to a save can change the sentence while a dialog is open, and renumber its word.
 * @param {State} asked
 * @param {State} now
 */
export function requireSameSentence(asked, now) {
  const [before, after] = [asked, now].map(({ sentence }) => writeSentence(sentence));
  if (asked.record.id !== now.record.id || !differOnlyInGraph(before, after)) {
    throw new EditError("The sentence changed while you were typing. Look at it, and try again.");
  }
}

/** @param {State} state @returns {Step} */
const stepOf = ({ sentence, selection, moved, heard }) => ({ sentence, selection, moved, heard });

/**
 * Some words' IDs after the sentence was renumbered.
 * @param {readonly string[]} ids
 * @param {Sentence} before
 * @param {Sentence} after
 */
function followed(ids, before, after) {
  const renumbered = alignIds(before, after);
  return ids.flatMap((id) => renumbered.get(id) ?? []);
}

/** @param {State} state @param {Step} step @returns {State} */
export function showing(state, { sentence, selection, moved, heard = state.heard }) {
  const idsOf = (/** @type {Sentence} */ shown) =>
    nodesOf(shown)
      .map(({ id }) => id)
      .join();
  const byId =
    idsOf(sentence) === idsOf(state.sentence)
      ? {}
      : {
          folded: [],
          marked: [],
          warnings: [],
          visited: followed(state.visited, state.sentence, sentence),
        };
  const nearest = `${Math.max(1, Math.min(parseInt(selection), wordsOf(sentence).length))}`;
  const next = { ...state, ...byId, sentence, moved, heard, typing: null };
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
