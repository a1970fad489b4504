/** Decodes the parser's arcs again, around those that are pinned. */

import { withArc } from "../tree/enhanced.js";
import { findProblems } from "../tree/problems.js";
import { BLANK, mapWords, wordsOf } from "../tree/sentence.js";
import { relationsUnder } from "./guesses.js";
import { bestTree } from "./spanning.js";

/** @import {Sentence, Token} from "../tree/sentence.js" */
/** @import {Swap} from "../tree/arcs.js" */
/** @import {Guesses} from "./guesses.js" */
/** @import {Edge} from "./spanning.js" */

/*
 * The parser scores each arc alone, so its scores cannot hear of a correction. These terms, in
 * log-probability, pass on what a correction implies.
 */
export const TUNE = { stay: 0.1, cross: 4, follow: 3, swapped: 0 };
const LEAST_PROBABILITY = 1e-6;
const SECOND_ROOT_COST = 1e6;

/**
 * @param {Sentence} sentence
 * @param {Guesses} guesses
 * @param {{severalRoots: boolean, swap?: Swap | null}} options
 * @returns {Sentence}
 */
export function mend(sentence, guesses, { severalRoots, swap = null }) {
  if (findProblems(sentence, true).some(({ severity }) => severity === "broken")) return sentence;
  const words = wordsOf(sentence);
  const chosen = words.filter(
    (word) => ["attached", "decided"].includes(word.standing) && word.head !== BLANK,
  );
  const isFree = (/** @type {Token} */ word) =>
    word.standing === "proposed" && guesses.has(word.id);
  const edges = words.flatMap((word) =>
    isFree(word) ? candidateEdges(word, guesses, chosen, swap) : [edgeOf(word, word.head, 0)],
  );
  const isRoot = (/** @type {Edge} */ edge) =>
    edge.head === 0 && words[edge.dependent - 1].head !== BLANK;
  let tree = bestTree(words.length + 1, edges);
  if (!severalRoots && tree.filter(isRoot).length > 1) {
    const costed = edges.map((edge) =>
      isRoot(edge) ? { ...edge, score: edge.score - SECOND_ROOT_COST } : edge,
    );
    tree = bestTree(words.length + 1, costed);
  }
  return mapWords(sentence, (word) => {
    const head = `${tree[Number(word.id) - 1].head}`;
    const [best] = relationsUnder(guesses.get(word.id), head);
    if (
      !isFree(word) ||
      !best ||
      (head === word.head && word.id !== swap?.promoted && word.id !== swap?.demoted)
    )
      return word;
    return withArc(word, { head, relation: best[0] });
  });
}

/**
 * An unattached word hangs from the root while decoding, and is left unattached.
 * @param {Token} word
 * @param {string} head
 * @param {number} score
 * @returns {Edge}
 */
const edgeOf = (word, head, score) => ({
  head: head === BLANK ? 0 : Number(head),
  dependent: Number(word.id),
  score,
});

/**
 * @param {Token} word
 * @param {Guesses} guesses
 * @param {Token[]} chosen
 * @param {Swap | null} swap
 */
function candidateEdges(word, guesses, chosen, swap) {
  const probabilities = new Map([[word.head, 0]]);
  for (const { head, probability } of guesses.get(word.id)?.heads ?? [])
    probabilities.set(head, probability);
  return [...probabilities].map(([head, probability]) => {
    let score = Math.log(Math.max(probability, LEAST_PROBABILITY));
    if (head === word.head) score += TUNE.stay;
    if (head === word.head && word.id === swap?.promoted) score += TUNE.swapped;
    if (head === swap?.promoted && word.head === swap.demoted) score += TUNE.follow;
    if (chosen.some((other) => cross(word.id, head, other))) score -= TUNE.cross;
    return edgeOf(word, head, score);
  });
}

/**
 * Whether the arc from `head` to `id` would cross another word's arc.
 * @param {string} id
 * @param {string} head
 * @param {Token} other
 */
function cross(id, head, other) {
  const [left, right] = [Math.min(+id, +head), Math.max(+id, +head)];
  const [otherLeft, otherRight] = [
    Math.min(+other.id, +other.head),
    Math.max(+other.id, +other.head),
  ];
  return (
    (left < otherLeft && otherLeft < right && right < otherRight) ||
    (otherLeft < left && left < otherRight && otherRight < right)
  );
}
