/** What a drawing shows of a sentence: its nodes and links, before they have places. */

import { partDeps } from "../tree/enhanced.js";
import {
  BLANK,
  ROOT,
  isEmptyNode,
  isMultiword,
  nodesOf,
  spanOf,
  wordsOf,
} from "../tree/sentence.js";
import { isRightToLeft } from "../tree/spacing.js";
import { descendantsOf } from "../tree/structure.js";

/** @import {Sentence} from "../tree/sentence.js" */
/**
 * @typedef {{id: string, form: string, tag: string, lemma: string, empty: boolean, hidden: number}}
 *   Node
 */
/**
 * An arc. One whose `head` is null has no word to start from: it is a root's, or broken. `below`
 * puts it under the words, where enhanced arcs and a compared tree's arcs go.
 * @typedef {{id: string, head: string | null, label: string, below: boolean, named: string}} Link
 */
/** @typedef {{id: string, form: string, first: string, last: string}} Range */
/** @typedef {{nodes: Node[], links: Link[], ranges: Range[], rightToLeft: boolean}} Figure */

const LONGEST_TEXT = 40;

/** @param {string} text @param {number} limit */
export function shortened(text, limit = LONGEST_TEXT) {
  const characters = [...text];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : text;
}

/**
 * @param {Set<string>} shown
 * @param {string} id
 * @param {string} head
 * @param {string} relation
 * @param {boolean} below
 * @returns {Link}
 */
export function linkOf(shown, id, head, relation, below) {
  const isDrawn = shown.has(head) && head !== id;
  const name = relation === BLANK ? "?" : shortened(relation);
  const label = isDrawn || head === ROOT ? name : `${name} of ${head}`;
  return { id, head: isDrawn ? head : null, label, below, named: `${head}:${relation}` };
}

/**
 * @param {Sentence} sentence
 * @param {readonly string[]} folded Words whose subtrees are hidden.
 * @returns {Figure}
 */
export function figureOf(sentence, folded = []) {
  const folds = new Map(folded.map((id) => [id, descendantsOf(sentence, id)]));
  const hidden = new Set([...folds.values()].flatMap((ids) => [...ids]));
  const tokens = nodesOf(sentence).filter(({ id }) => !hidden.has(id));
  const shown = new Set(tokens.map(({ id }) => id));
  const hasLemmas = wordsOf(sentence).some(({ lemma }) => lemma !== BLANK);
  const nodes = tokens.map((token) => ({
    id: token.id,
    form: shortened(token.form),
    tag: shortened(token.upos === BLANK ? "–" : token.upos),
    lemma: hasLemmas ? shortened(token.lemma) : "",
    empty: isEmptyNode(token),
    hidden: folds.get(token.id)?.size ?? 0,
  }));
  const basic = tokens
    .filter(({ head }) => head !== BLANK)
    .map(({ id, head, deprel }) => linkOf(shown, id, head, deprel, false));
  const enhanced = tokens.flatMap((token) =>
    partDeps(token)
      .others.filter(({ head }) => !hidden.has(head))
      .map(({ head, relation }) => linkOf(shown, token.id, head, relation, true)),
  );
  const ranges = sentence.tokens
    .filter(isMultiword)
    .map((token) => ({
      id: token.id,
      form: shortened(token.form),
      first: `${spanOf(token).first}`,
      last: `${spanOf(token).last}`,
    }))
    .filter(({ first, last }) => shown.has(first) && shown.has(last));
  return { nodes, links: [...basic, ...enhanced], ranges, rightToLeft: isRightToLeft(sentence) };
}
