/** The form in which unsaved edits are stored, and how they are restored. */

import { withChecked } from "../parser/standing.js";
import { hearOfParse } from "../rebasing.js";
import { isApproved } from "../records.js";
import { commit, noting, openState } from "../state.js";
import { readSentence, writeSentence } from "../tree/conllu.js";
import { mapWords } from "../tree/sentence.js";
import { spelledText } from "../tree/spacing.js";
import { typeText } from "../typing.js";
import { differOnlyInGraph, withDerivedArcs } from "./derived-arcs.js";

/** @import {SentenceRecord} from "../records.js" */
/** @import {Settings, State} from "../state.js" */
/** @import {Sentence} from "../tree/sentence.js" */
/**
 * @typedef {object} Work
 * @property {number} id
 * @property {string} name
 * @property {number} version
 * @property {string} base The CoNLL-U of that version, as the person saw it.
 * @property {Sentence} sentence
 * @property {string} selection
 * @property {number | null} model
 * @property {string | null} unreadable The text view's content, if it is not valid CoNLL-U yet.
 * @property {string[]} [sent] The saves made from this work that the server has not answered.
 * @property {number} [changedAt] In milliseconds since 1970.
 */

/** @param {SentenceRecord} record */
export const nameOfSentence = (record) => `Sentence ${record.position} of ${record.corpus_name}`;

/** @param {State} state @param {string[]} sent @returns {Work} */
export function workOf({ record, sentence, selection, model, typing }, sent) {
  const unreadable = typing?.error ? typing.text : null;
  return {
    id: record.id,
    name: nameOfSentence(record),
    version: record.version,
    base: record.conllu,
    sentence,
    selection,
    model,
    unreadable,
    sent,
    changedAt: Date.now(),
  };
}

/**
 * Open a sentence with the work kept for it. If the server's has changed since, the state stays on
 * the version that the work started from, and `conflict` is what it must be merged with.
 * @param {SentenceRecord} record
 * @param {Work | null} work
 * @param {Settings} settings
 * @returns {{state: State, conflict: SentenceRecord | null}}
 */
export function takeUp(record, work, settings) {
  if (!work || (writeSentence(work.sentence) === record.conllu && work.unreadable === null)) {
    return { state: openState(record, settings), conflict: null };
  }
  const isOwnSave = record.version === work.version + 1 && work.sent?.includes(record.conllu);
  if (isOwnSave) work = { ...work, version: record.version, base: record.conllu };
  const started = openState({ ...record, version: work.version, conllu: work.base }, settings);
  let state = commit({ ...started, model: work.model }, work.sentence, {
    selection: work.selection,
  });
  if (work.unreadable !== null)
    state = typeText({ ...state, settings: { ...settings, view: "text" } }, work.unreadable);
  state = noting(state, "Your unsaved changes are back. Undo takes them away.");
  const isSameText =
    spelledText(readSentence(work.base)) === spelledText(readSentence(record.conllu));
  if (work.version !== record.version || !isSameText) return { state, conflict: record };
  return { state: hearOfParse(state, record), conflict: null };
}

/** @param {State} state @param {SentenceRecord} record @param {string} sent @returns {State} */
export function afterSave(state, record, sent) {
  if (record.version < state.record.version) return state;
  const isAsSent = [sent, record.conllu].includes(writeSentence(state.sentence));
  let sentence = isAsSent ? withDerivedArcs(state.sentence, record.conllu) : state.sentence;
  if (isAsSent && isApproved(record))
    sentence = mapWords(sentence, (word) => ({ ...withChecked(word), standing: "decided" }));
  const conllu = differOnlyInGraph(sent, record.conllu) ? record.conllu : sent;
  const saved = { ...state, sentence, record: { ...record, conllu }, newer: null, moved: [] };
  return noting(saved, isApproved(record) ? "Approved." : "Draft saved.");
}
