/**
 * The server derives enhanced arcs from the basic tree, at each check and each save. A sentence's
 * `graphFrom` is the CoNLL-U that they were last derived for, so that only later edits are followed.
 */

import { readSentence, writeSentence } from "../tree/conllu.js";

/** @import {Sentence} from "../tree/sentence.js" */

const DEPS_CELL = /^(\d[^\t\n]*(?:\t[^\t\n]*){7})\t[^\t\n]*/gm;

/** @param {string} a @param {string} b Two sentences as CoNLL-U. */
export const differOnlyInGraph = (a, b) =>
  a.replace(DEPS_CELL, "$1") === b.replace(DEPS_CELL, "$1");

/**
 * Take the DEPS column from the server's answer about this sentence.
 * @param {Sentence} sentence
 * @param {string} conllu
 * @returns {Sentence}
 */
export function withDerivedArcs(sentence, conllu) {
  const own = writeSentence(sentence);
  if (!differOnlyInGraph(own, conllu) || (own === conllu && sentence.graphFrom === conllu))
    return sentence;
  const derived = readSentence(conllu).tokens;
  const tokens = sentence.tokens.map((token, index) => {
    const { deps } = derived[index];
    return deps === token.deps ? token : { ...token, deps, staleDeps: false };
  });
  return { ...sentence, tokens, graphFrom: conllu };
}
