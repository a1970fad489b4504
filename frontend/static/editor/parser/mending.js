/** Decodes the parser's stored scores again in the browser, around the arcs that are pinned. */

import { withArc } from "../tree/enhanced.js";
import { findProblems } from "../tree/problems.js";
import { BLANK, mapWords, wordsOf } from "../tree/sentence.js";
import { relationsUnder } from "./guesses.js";
import { bestTree } from "./spanning.js";

/** @import {Sentence, Token} from "../tree/sentence.js" */
/** @import {Swap} from "../tree/arcs.js" */
/** @import {Guesses} from "./guesses.js" */
/** @import {Edge} from "./spanning.js" */

/**
 * The stored scores are for single arcs, and a correction does not change them. It affects other
 * arcs through this cost, in log-probability, of crossing an arc that the person chose.
 */
const CROSSING_COST = 8;
/** Keeps an arc from moving on a mere tie. */
const STAYING_BONUS = 0.1;
const LEAST_PROBABILITY = 1e-6;
const SECOND_ROOT_COST = 1e6;

/**
 * @param {Sentence} sentence
 * @param {Guesses} guesses
 * @param {{severalRoots: boolean, swap?: Swap | null, passed?: ReadonlySet<string>}} options Words
 *   that have just swapped roles keep their new heads, and `passed` words keep their arcs.
 * @returns {Sentence}
 */
export function mend(sentence, guesses, { severalRoots, swap = null, passed = new Set() }) {
  if (findProblems(sentence, true).some(({ severity }) => severity === "broken")) return sentence;
  const words = wordsOf(sentence);
  const swapped = [swap?.promoted, swap?.demoted];
  const isFree = (/** @type {Token} */ word) =>
    word.standing === "proposed" &&
    guesses.has(word.id) &&
    (!passed.has(word.id) || swapped.includes(word.id));
  const chosen = words
    .filter(({ standing, head }) => ["attached", "decided"].includes(standing) && head !== BLANK)
    .map((word) => edgeOf(word, word.head, 0));
  const edges = words.flatMap((word) =>
    isFree(word) && !swapped.includes(word.id)
      ? candidateEdges(word, guesses, chosen)
      : [edgeOf(word, word.head, 0)],
  );
  const tree = severalRoots ? bestTree(words.length + 1, edges) : bestRootedOnce(words, edges);
  return mapWords(sentence, (word) => {
    const head = `${tree[Number(word.id) - 1].head}`;
    const [best] = relationsUnder(guesses.get(word.id), head);
    const isMoved = head !== word.head || swapped.includes(word.id);
    return isFree(word) && isMoved && best ? withArc(word, { head, relation: best[0] }) : word;
  });
}

/**
 * A tree with as few roots as the pinned arcs allow.
 * @param {readonly Token[]} words
 * @param {Edge[]} edges
 */
function bestRootedOnce(words, edges) {
  const isRoot = (/** @type {Edge} */ edge) =>
    edge.head === 0 && words[edge.dependent - 1].head !== BLANK;
  const tree = bestTree(words.length + 1, edges);
  if (tree.filter(isRoot).length <= 1) return tree;
  const costed = edges.map((edge) =>
    isRoot(edge) ? { ...edge, score: edge.score - SECOND_ROOT_COST } : edge,
  );
  return bestTree(words.length + 1, costed);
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

/** @param {Token} word @param {Guesses} guesses @param {Edge[]} chosen */
function candidateEdges(word, guesses, chosen) {
  const probabilities = new Map([[word.head, 0]]);
  for (const { head, probability } of guesses.get(word.id)?.heads ?? [])
    probabilities.set(head, probability);
  return [...probabilities].map(([head, probability]) => {
    const edge = edgeOf(word, head, Math.log(Math.max(probability, LEAST_PROBABILITY)));
    if (head === word.head) edge.score += STAYING_BONUS;
    if (chosen.some((other) => cross(edge, other))) edge.score -= CROSSING_COST;
    return edge;
  });
}

/** @param {Edge} a @param {Edge} b */
function cross(a, b) {
  // Negative for a word between the ends of `a`, zero at them, and positive outside.
  const side = (/** @type {number} */ word) => (word - a.head) * (word - a.dependent);
  return side(b.head) * side(b.dependent) < 0;
}
