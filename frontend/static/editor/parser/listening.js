/** What the parser is asked after a decision, and how its answer changes the undecided cells. */

import { annotatedColumns } from "../rows.js";
import { guessesOf, noting, passedIds, sentenceOf } from "../state.js";
import { readSentence, writeSentence } from "../tree/conllu.js";
import { withArc } from "../tree/enhanced.js";
import { findProblems } from "../tree/problems.js";
import { BLANK, mapWords, tokensById, wordsOf } from "../tree/sentence.js";
import { confidenceIn, guessesFor } from "./guesses.js";
import { mend } from "./mending.js";
import { openTags } from "./standing.js";

/** @import {State} from "../state.js" */
/** @import {Sentence, Token} from "../tree/sentence.js" */
/** @import {Proposal} from "./guesses.js" */
/** @typedef {Pick<Proposal, "conllu" | "guesses">} Answer */

const MOST_NAMED = 4;

/**
 * The cells of a word that the parser may fill.
 * @param {State} state
 * @param {Token} word
 */
function openCells(state, word) {
  const isPassed = passedIds(state).has(word.id);
  const isLoose = word.standing === "given" && word.head === BLANK && word.deprel === BLANK;
  const head = !isPassed && (word.standing === "proposed" || isLoose);
  const columns = annotatedColumns(state);
  return {
    head,
    deprel: head || (!isPassed && word.standing === "attached"),
    tags: isPassed ? [] : openTags(word).filter((column) => columns.includes(column)),
  };
}

/**
 * Whether an edit tells the parser something. Comments and MISC do not, and nor does discarding.
 * @param {State} before
 * @param {State} after
 */
export function isDecision(before, after) {
  const isNewStep =
    after.past.length > before.past.length && before.future.at(-1)?.sentence !== after.sentence;
  if (!isNewStep || after.typing || after.sentence === sentenceOf(after.record)) return false;
  const [old, now] = [before, after].map(({ sentence }) =>
    JSON.stringify(sentence.tokens.map((token) => ({ ...token, misc: BLANK }))),
  );
  return old !== now;
}

/**
 * The sentence with every undecided cell blank, or null if there is nothing to ask.
 * @param {State} state
 */
export function questionOf(state) {
  if (!state.proposal || !state.settings.mending || state.typing) return null;
  if (findProblems(state.sentence, true).some(({ severity }) => severity === "broken")) return null;
  let hasOpenCells = false;
  const blanked = mapWords(state.sentence, (word) => {
    const { head, deprel, tags } = openCells(state, word);
    const open = [...tags, ...(head ? ["head"] : []), ...(deprel ? ["deprel"] : [])];
    hasOpenCells ||= open.length > 0;
    return { ...word, ...Object.fromEntries(open.map((column) => [column, BLANK])), deps: BLANK };
  });
  return hasOpenCells ? writeSentence(blanked) : null;
}

/**
 * Take the parser's answer into the cells that are still undecided. It joins the undo step of the
 * decision that caused it.
 * @param {State} state Its sentence is the one that was asked about, though the selection may have
 *   moved on, and so passed more words.
 * @param {Answer} answer
 * @param {string[]} frozen Further words to leave as they are.
 * @returns {State}
 */
export function hear(state, answer, frozen = []) {
  const { proposal, record } = state;
  const answered = wordsOf(readSentence(answer.conllu));
  const words = wordsOf(state.sentence);
  if (!proposal || answered.length !== words.length) return state;
  const open = words.map((word) =>
    frozen.includes(word.id) ? { head: false, deprel: false, tags: [] } : openCells(state, word),
  );
  const heard = { ...proposal, ...mergedGuesses(state, answer, open), replaces: proposal };
  const retagged = mapWords(state.sentence, (word) => {
    const [{ tags }, offered] = [open[+word.id - 1], answered[+word.id - 1]];
    // A proposal leaves out the columns that the corpus's file lacks, and so does an answer.
    const taken = tags.filter((tag) => offered[tag] !== word[tag] && isInUse(state.sentence, tag));
    if (!taken.length) return word;
    const cells = Object.fromEntries(taken.map((tag) => [tag, offered[tag]]));
    return { ...word, ...cells, proposedTags: openTags(word) };
  });
  let sentence = mapWords(retagged, (word) => {
    const [{ head, deprel }, offered] = [open[+word.id - 1], answered[+word.id - 1]];
    const mayMove = offered.head === word.head ? deprel && offered.deprel !== word.deprel : head;
    if (!mayMove || offered.head === BLANK) return word;
    const moved = withArc(word, { head: offered.head, relation: offered.deprel });
    return head ? { ...moved, standing: "proposed" } : moved;
  });
  if (faultsIn(sentence, record.several_roots) > faultsIn(retagged, record.several_roots)) {
    const passed = new Set([...passedIds(state), ...frozen]);
    sentence = mend(retagged, guessesFor(heard, retagged), {
      severalRoots: record.several_roots,
      passed,
    });
  }
  const changed = wordsOf(sentence).filter((word, index) => word !== words[index]);
  if (!changed.length) return { ...state, heard };
  const moved = [...new Set([...state.moved, ...changed.map(({ id }) => id)])];
  return noting(
    { ...state, sentence, moved, heard },
    `The parser changed ${named(changed)} to fit. One undo takes it all back.`,
  );
}

/** @param {Sentence} sentence @param {import("../rows.js").TagColumn} column */
const isInUse = (sentence, column) => sentence.tokens.some((token) => token[column] !== BLANK);

/**
 * Cycles and spare roots.
 * @param {Sentence} sentence
 * @param {boolean} severalRoots
 */
const faultsIn = (sentence, severalRoots) =>
  findProblems(sentence, severalRoots).filter(
    ({ severity, word }) =>
      severity === "broken" ||
      (severity === "incomplete" && tokensById(sentence).get(word ?? "")?.head !== BLANK),
  ).length;

/**
 * The parser is sure of any cell that it was told, so those cells keep their earlier guesses.
 * @param {State} state
 * @param {Answer} answer
 * @param {ReturnType<typeof openCells>[]} open
 * @returns {Answer}
 */
function mergedGuesses(state, answer, open) {
  const answered = wordsOf(readSentence(answer.conllu));
  const guesses = answer.guesses.map((fresh, index) => {
    const old = guessesOf(state).get(`${index + 1}`);
    if (!old) return fresh;
    const { head, tags } = open[index];
    const heads = old.heads.map((candidate) => ({ ...candidate, head: Number(candidate.head) }));
    return {
      ...old,
      ...Object.fromEntries(tags.map((column) => [column, fresh[column]])),
      analyses: tags.length ? fresh.analyses : old.analyses,
      heads: head ? fresh.heads : heads,
      confidence: head ? fresh.confidence : confidenceIn(answered[index], old),
    };
  });
  return { conllu: answer.conllu, guesses };
}

/** @param {readonly Token[]} words */
export function named(words) {
  const names = words.slice(0, MOST_NAMED).map(({ form }) => `“${form}”`);
  return names.join(", ") + (words.length > MOST_NAMED ? " and more" : "");
}
