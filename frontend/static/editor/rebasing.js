/** Carries a person's edits onto something newer: another person's save, or a new model's tree. */

import { guessesFor } from "./parser/guesses.js";
import { mend } from "./parser/mending.js";
import { movedArcs } from "./corrections.js";
import { commit, noting, sentenceOf, showing } from "./state.js";
import { alignIds } from "./tree/alignment.js";
import { writeSentence } from "./tree/conllu.js";
import { changedIds, translated } from "./tree/differences.js";
import { withArc } from "./tree/enhanced.js";
import { merge } from "./tree/merging.js";
import { findProblems } from "./tree/problems.js";
import { BLANK, mapWords, tokensById, wordsOf } from "./tree/sentence.js";

/** @import {SentenceRecord} from "./records.js" */
/** @import {State, Step} from "./state.js" */
/** @import {Side} from "./tree/merging.js" */
/** @import {Sentence} from "./tree/sentence.js" */

const TAGS = /** @type {const} */ (["lemma", "upos", "xpos", "feats"]);

/** @param {State} state @param {SentenceRecord} theirs */
export const clashesWith = (state, theirs) =>
  merge(sentenceOf(state.record), { mine: state.sentence, theirs: sentenceOf(theirs) }).clashes;

/**
 * One step of the undo history, with another person's save merged into it.
 * @param {Step} step
 * @param {SentenceRecord} base
 * @param {SentenceRecord} theirs
 * @param {(key: string) => Side} choose Which side wins a clash.
 * @returns {Step}
 */
function rebased(step, base, theirs, choose) {
  const sides = { mine: step.sentence, theirs: sentenceOf(theirs) };
  const sentence = mapWords(merge(sentenceOf(base), sides, choose).sentence, (word) =>
    word.standing === "proposed" && theirs.source !== "parser"
      ? { ...word, standing: "given" }
      : word,
  );
  const selection = alignIds(step.sentence, sentence).get(step.selection) ?? step.selection;
  return { sentence, selection, moved: [] };
}

/**
 * Merge another person's save into the state. Nothing is saved, since nobody has seen the result.
 * The merge is not an undo step: their changes go into every step, so undo takes back only this
 * person's own.
 * @param {State} state
 * @param {SentenceRecord} theirs
 * @param {Record<string, Side>} choices
 */
export function mergeWith(state, theirs, choices = {}) {
  const step = rebased(state, state.record, theirs, (key) => choices[key] ?? "mine");
  /** @param {readonly Step[]} steps The one nearest to the present comes last. */
  const rebasedHistory = (steps) => {
    const all = [...steps.map((old) => rebased(old, state.record, theirs, () => "theirs")), step];
    const texts = all.map(({ sentence }) => writeSentence(sentence));
    return all.slice(0, -1).filter((_, index) => texts[index] !== texts[index + 1]);
  };
  const next = {
    ...showing(state, { ...step, moved: changedIds(state.sentence, step.sentence) }),
    record: theirs,
    newer: null,
    past: rebasedHistory(state.past),
    future: rebasedHistory(state.future),
  };
  const who = theirs.author ?? "Someone";
  return noting(
    next,
    `${who} saved this sentence meanwhile. Their changes are merged in and highlighted: check, and save again.`,
  );
}

/**
 * Learn of a newer parse of the same version. The tree on screen never changes by itself, or a
 * person could approve arcs that they have not seen.
 * @param {State} state
 * @param {SentenceRecord} fresh
 * @returns {State}
 */
export function hearOfParse(state, fresh) {
  const { record, proposal } = state;
  if (fresh.id !== record.id || fresh.version !== record.version || !fresh.proposal) return state;
  if (fresh.conllu !== record.conllu) return { ...state, newer: fresh };
  if (fresh.proposal.model === proposal?.model) return state;
  return { ...state, proposal: fresh.proposal, model: fresh.proposal.model, newer: null };
}

/**
 * Take the newer model's tree wherever the person has decided nothing.
 * @param {State} state
 * @returns {State}
 */
export function takeNewerParse(state) {
  const fresh = state.newer;
  if (!fresh?.proposal) return state;
  const [base, parsed] = [state.record, fresh].map((record) =>
    wordsIn(state.sentence, sentenceOf(record)),
  );
  const retagged = mapWords(state.sentence, (word) => {
    const [old, offered] = [base.get(word.id), parsed.get(word.id)];
    if (!old || !offered) return word;
    const tags = TAGS.filter((tag) => word[tag] === old[tag]).map((tag) => [tag, offered[tag]]);
    const isOpen = word.head === BLANK && word.deprel === BLANK;
    return { ...word, ...Object.fromEntries(tags), standing: isOpen ? "proposed" : word.standing };
  });
  const sentence = withParsersArcs(retagged, parsed, fresh);
  const next = commit(state, sentence, { moved: movedArcs(state.sentence, sentence) });
  const { proposal } = fresh;
  const text = `This is model ${proposal.model_number}’s tree, with your own decisions kept. What moved is highlighted.`;
  return noting({ ...next, record: fresh, proposal, model: proposal.model, newer: null }, text);
}

/**
 * Another version's words, by their IDs in `sentence`.
 * @param {Sentence} sentence
 * @param {Sentence} other
 */
function wordsIn(sentence, other) {
  const ids = alignIds(other, sentence);
  return new Map(wordsOf(other).map((word) => [ids.get(word.id), translated(word, ids)]));
}

/**
 * The parser's own arcs for the free words. Where those do not fit the pinned ones, they are
 * decoded again.
 * @param {Sentence} sentence
 * @param {ReturnType<typeof wordsIn>} parsed
 * @param {SentenceRecord} fresh
 */
function withParsersArcs(sentence, parsed, { proposal, several_roots: severalRoots }) {
  const taken = mapWords(sentence, (word) => {
    const offered = parsed.get(word.id);
    const fits = offered && (offered.head === "0" || tokensById(sentence).has(offered.head));
    return word.standing === "proposed" && fits
      ? withArc(word, { head: offered.head, relation: offered.deprel })
      : word;
  });
  if (findProblems(taken, severalRoots).every(({ severity }) => severity === "warning"))
    return taken;
  return mend(sentence, guessesFor(proposal, sentence), { severalRoots });
}
