/** Carries a person's edits onto something newer: another person's save, or a new model's tree. */

import { isAboutWords, merge } from "./merging/merge.js";
import { guessesFor } from "./parser/guesses.js";
import { mend } from "./parser/mending.js";
import { openTags } from "./parser/standing.js";
import { movedArcs } from "./corrections.js";
import { commit, noting, sentenceOf, showing } from "./state.js";
import { alignIds } from "./tree/alignment.js";
import { writeSentence } from "./tree/conllu.js";
import { changedIds, translated } from "./tree/differences.js";
import { withArc } from "./tree/enhanced.js";
import { findProblems } from "./tree/problems.js";
import { BLANK, mapWords, tokensById, wordsOf } from "./tree/sentence.js";

/** @import {SentenceRecord} from "./records.js" */
/** @import {State, Step} from "./state.js" */
/** @import {Side} from "./merging/versions.js" */
/** @import {Sentence} from "./tree/sentence.js" */

const TAGS = /** @type {const} */ (["lemma", "upos", "xpos", "feats"]);

/**
 * After a split or a merge of sentences, the words are no matter of choice: keeping one's own would
 * repeat or drop text in the corpus.
 * @param {SentenceRecord} base
 * @param {SentenceRecord} theirs
 */
const isReshaped = (base, theirs) => theirs.reshaped_version > base.version;

/**
 * @param {Sentence} mine
 * @param {SentenceRecord} base
 * @param {SentenceRecord} theirs
 * @param {(key: string) => Side} choose
 */
function merged(mine, base, theirs, choose) {
  const isSettled = (/** @type {string} */ key) => isReshaped(base, theirs) && isAboutWords(key);
  const { sentence, clashes } = merge(
    sentenceOf(base),
    { mine, theirs: sentenceOf(theirs) },
    (key) => (isSettled(key) ? "theirs" : choose(key)),
  );
  const open = clashes.filter(({ key }) => !isSettled(key));
  return { sentence, clashes: open, dropsEdits: open.length < clashes.length };
}

/** @param {State} state @param {SentenceRecord} theirs */
export const clashesWith = (state, theirs) =>
  merged(state.sentence, state.record, theirs, () => "mine").clashes;

/**
 * Whether some of the person's edits are to words that a split has moved to the following sentence.
 * @param {State} state
 * @param {SentenceRecord} theirs
 */
export function hasEditsInFollowing({ sentence, record }, theirs) {
  const [whole, half] = [record, theirs].map((each) => wordsOf(sentenceOf(each)));
  const isFirstHalf = half.length < whole.length && record.version > 0;
  return isFirstHalf && merged(sentence, record, theirs, () => "mine").dropsEdits;
}

/**
 * One step of the undo history, with another person's save merged into it.
 * @param {Step} step
 * @param {SentenceRecord} base
 * @param {SentenceRecord} theirs
 * @param {(key: string) => Side} choose Which side wins a clash.
 * @returns {Step}
 */
function rebased(step, base, theirs, choose) {
  const sentence = mapWords(merged(step.sentence, base, theirs, choose).sentence, (word) =>
    // The tags may now be the other person's, so the parser leaves them alone.
    word.standing === "proposed" && theirs.source !== "parser"
      ? { ...word, standing: "given", proposedTags: [] }
      : { ...word, proposedTags: [] },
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
  return noting(next, `${theirs.author ?? "Someone"} ${newsOf(state, theirs, choices)}`);
}

/** @param {State} state @param {SentenceRecord} theirs @param {Record<string, Side>} choices */
function newsOf(state, theirs, choices) {
  if (hasEditsInFollowing(state, theirs))
    return "split this sentence meanwhile. Your edits to its second half wait in the following sentence. Check both, and save them.";
  if (isReshaped(state.record, theirs))
    return "moved this sentence’s boundaries meanwhile, so it has their words. Your other edits are kept: check, and save again.";
  const overruled = clashesWith(state, theirs).some(({ key }) => choices[key] !== "theirs");
  const changes = overruled ? "Where you did not choose your own version, their" : "Their";
  return `saved this sentence meanwhile. ${changes} changes are merged in and highlighted: check, and save again.`;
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
    const untouched = TAGS.filter(
      (tag) => word[tag] === old[tag] && !word.checkedTags?.includes(tag),
    );
    const tags = untouched.map((tag) => [tag, offered[tag]]);
    const isOpen = word.head === BLANK && word.deprel === BLANK;
    const proposedTags = openTags(word);
    return {
      ...word,
      ...Object.fromEntries(tags),
      proposedTags,
      standing: isOpen ? "proposed" : word.standing,
    };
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
