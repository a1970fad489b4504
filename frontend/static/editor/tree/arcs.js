/** Edits to the basic tree. None of them can make a cycle. */

import { withArc } from "./enhanced.js";
import { keptConnected } from "./graph.js";
import { BLANK, EditError, ROOT, isWord, tokenAt, tokensById, withCells } from "./sentence.js";
import { ancestorsOf, dependentsOf } from "./structure.js";

/** @import {Sentence} from "./sentence.js" */
/** @import {Arc} from "./enhanced.js" */
/** @typedef {{demoted: string, promoted: string}} Swap Two words that traded places in the tree. */

/** @param {Sentence} sentence @param {string} id @param {Arc} arc */
export const setArc = (sentence, id, arc) => keptConnected(sentence, moved(sentence, id, arc));

/** @param {Sentence} sentence @param {string} id @param {Arc} arc */
const moved = (sentence, id, arc) => withCells(sentence, id, withArc(tokenAt(sentence, id), arc));

/**
 * Attach a word to a head. If that would make a cycle, or a second root where one is allowed, the
 * two words concerned swap roles instead.
 * @param {Sentence} sentence
 * @param {string} id
 * @param {string} head
 * @param {{severalRoots: boolean, rootRelation: string}} scheme
 * @returns {{sentence: Sentence, swap: Swap | null}}
 */
export function attach(sentence, id, head, { severalRoots, rootRelation }) {
  const word = tokenAt(sentence, id);
  if (head === id) throw new EditError("A word cannot be its own head.");
  if (!isWord(word) || (head !== ROOT && !isWord(tokenAt(sentence, head)))) {
    throw new EditError("Only words are part of the basic tree. Use an enhanced arc instead.");
  }
  if (head === word.head) return { sentence, swap: null };
  if (ancestorsOf(sentence, head).includes(id)) return swapRoles(sentence, id, head);
  const [root] = dependentsOf(sentence, ROOT);
  if (head === ROOT && root && !severalRoots) return swapRoles(sentence, root.id, id);
  let relation = word.deprel;
  if (head === ROOT && (!severalRoots || relation === BLANK)) relation = rootRelation;
  if (word.head === ROOT && relation === rootRelation) relation = BLANK;
  return { sentence: setArc(sentence, id, { head, relation }), swap: null };
}

/** @param {Sentence} sentence @param {string} demoted @param {string} promoted */
function swapRoles(sentence, demoted, promoted) {
  const [upper, lower] = [tokenAt(sentence, demoted), tokenAt(sentence, promoted)];
  const lowered = moved(sentence, demoted, { head: promoted, relation: lower.deprel });
  const isSound =
    (upper.head === ROOT || tokensById(sentence).has(upper.head)) &&
    !ancestorsOf(sentence, demoted).includes(demoted);
  const arc = { head: isSound ? upper.head : BLANK, relation: upper.deprel };
  const swapped = keptConnected(sentence, moved(lowered, promoted, arc));
  return { sentence: swapped, swap: { demoted, promoted } };
}
