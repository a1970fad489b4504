/** Walks over the basic tree. They also end on a tree with a cycle, which the editor must show. */

import { remembered, tokensById, wordsOf } from "./sentence.js";

/** @import {Sentence, Token} from "./sentence.js" */

const dependentsByHead = remembered((/** @type {Sentence} */ sentence) => {
  /** @type {Map<string, Token[]>} */
  const dependents = new Map();
  for (const word of wordsOf(sentence)) {
    if (!dependents.get(word.head)?.push(word)) dependents.set(word.head, [word]);
  }
  return dependents;
});

/** @param {Sentence} sentence @param {string} id @returns {readonly Token[]} */
export const dependentsOf = (sentence, id) => dependentsByHead(sentence).get(id) ?? [];

/**
 * The IDs above a word, nearest first. A word on a cycle is its own ancestor.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function ancestorsOf(sentence, id) {
  const tokens = tokensById(sentence);
  /** @type {Set<string>} */
  const ancestors = new Set();
  let head = tokens.get(tokens.get(id)?.head ?? "");
  while (head && !ancestors.has(head.id)) {
    ancestors.add(head.id);
    head = tokens.get(head.head);
  }
  return [...ancestors];
}

/**
 * The IDs below a word.
 * @param {Sentence} sentence
 * @param {string} id
 */
export function descendantsOf(sentence, id) {
  const found = new Set([id]);
  for (const head of found) {
    for (const dependent of dependentsOf(sentence, head)) found.add(dependent.id);
  }
  found.delete(id);
  return found;
}
