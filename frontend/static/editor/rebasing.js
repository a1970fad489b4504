/** Carries a person's edits onto something newer: another person's save, or a new model's tree. */

import { guessesFor } from "./parser/guesses.js";
import { mend } from "./parser/mending.js";
import { movedArcs } from "./corrections.js";
import { commit, noting, sentenceOf } from "./state.js";
import { alignIds } from "./tree/alignment.js";
import { changedIds, translated } from "./tree/differences.js";
import { withArc } from "./tree/enhanced.js";
import { merge } from "./tree/merging.js";
import { findProblems } from "./tree/problems.js";
import { BLANK, mapWords, tokensById, wordsOf } from "./tree/sentence.js";

/** @import {SentenceRecord} from "./records.js" */
/** @import {State} from "./state.js" */
/** @import {Side} from "./tree/merging.js" */
/** @import {Sentence} from "./tree/sentence.js" */

const TAGS = /** @type {const} */ (["lemma", "upos", "xpos", "feats"]);

/** @param {State} state @param {SentenceRecord} theirs @param {Record<string, Side>} choices */
const merged = (state, theirs, choices = {}) =>
  merge(sentenceOf(state.record), { mine: state.sentence, theirs: sentenceOf(theirs) }, choices);

/** @param {State} state @param {SentenceRecord} theirs */
export const clashesWith = (state, theirs) => merged(state, theirs).clashes;

/**
 * Merge another person's save into the state. Nothing is saved, since nobody has seen the result.
 * @param {State} state
 * @param {SentenceRecord} theirs
 * @param {Record<string, Side>} choices
 */
export function mergeWith(state, theirs, choices = {}) {
  const sentence = mapWords(merged(state, theirs, choices).sentence, (word) =>
    word.standing === "proposed" && theirs.source !== "parser"
      ? { ...word, standing: "given" }
      : word,
  );
  const next = commit({ ...state, record: theirs, newer: null }, sentence, {
    moved: changedIds(state.sentence, sentence),
  });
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
