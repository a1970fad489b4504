/** Keeps every node of the enhanced graph reachable from the root. */

import { readDeps, writeDeps } from "./enhanced.js";
import {
  BLANK,
  EditError,
  ROOT,
  isEmptyNode,
  nodesOf,
  remembered,
  tokenAt,
  withCells,
  wordsOf,
} from "./sentence.js";
import { dependentsOf } from "./structure.js";

/** @import {Arc} from "./enhanced.js" */
/** @import {Sentence, Token} from "./sentence.js" */

/** UD's relation for an arc that has no better name. */
const UNSPECIFIED = "dep";

/** @param {Sentence} sentence */
export const hasGraph = (sentence) => nodesOf(sentence).some(({ deps }) => deps !== BLANK);

/** @param {Token} word */
const isLoose = (word) => word.head === BLANK || word.deprel === BLANK;

/**
 * Link up the nodes that an edit cut off. A graph that already had gaps is left as it is.
 * @param {Sentence} before
 * @param {Sentence} after
 */
export function keptConnected(before, after) {
  if (!hasGraph(before) || !isConnected(before)) return after;
  return connected(after, before.tokens.some(isEmptyNode));
}

const isConnected = remembered(
  (/** @type {Sentence} */ sentence) => connected(sentence, false) === sentence,
);

/**
 * Give each unreachable word its basic arc, from the top of the tree down. If it hangs on an
 * unreachable empty node, that node takes the arc instead. Words that still lack a basic arc count
 * as reached, since they will get theirs later.
 * @param {Sentence} sentence
 * @param {boolean} hasGapping UD allows no `orphan` arcs in a treebank with empty nodes.
 * @returns {Sentence}
 */
function connected(sentence, hasGapping) {
  const reached = new Reach(sentence);
  const emptyHeads = (/** @type {Token} */ word) =>
    readDeps(word.deps).flatMap(({ head }) => (reached.emptyNodes.includes(head) ? [head] : []));
  const loose = wordsOf(sentence).filter(isLoose);
  for (const word of loose) [word.id, ...emptyHeads(word)].forEach((id) => reached.add(id));
  /** @type {Map<string, Arc>} */
  const added = new Map();
  const tops = new Set([ROOT, ...loose.map(({ id }) => id)]);
  for (const top of tops) {
    for (const word of dependentsOf(sentence, top)) {
      tops.add(word.id);
      if (reached.has(word.id)) continue;
      const id = emptyHeads(word)[0] ?? word.id;
      const isOrphan = hasGapping && word.deprel.startsWith("orphan");
      added.set(id, { head: top, relation: isOrphan ? UNSPECIFIED : word.deprel });
      reached.add(id);
    }
  }
  for (const id of reached.emptyNodes) {
    if (reached.has(id)) continue;
    added.set(id, { head: `${Math.max(1, parseInt(id))}`, relation: UNSPECIFIED });
    reached.add(id);
  }
  if (!added.size) return sentence;
  const tokens = sentence.tokens.map((token) => {
    const arc = added.get(token.id);
    return arc ? { ...token, deps: writeDeps([...readDeps(token.deps), arc]) } : token;
  });
  return { ...sentence, tokens };
}

/** The nodes that enhanced arcs lead to, from the root and from any node that is added. */
class Reach {
  #reached = new Set();
  /** @type {Map<string, string[]>} */
  #dependents = new Map();

  /** @param {Sentence} sentence */
  constructor(sentence) {
    this.emptyNodes = sentence.tokens.filter(isEmptyNode).map(({ id }) => id);
    for (const { id, deps } of nodesOf(sentence)) {
      for (const { head } of readDeps(deps))
        if (!this.#dependents.get(head)?.push(id)) this.#dependents.set(head, [id]);
    }
    this.add(ROOT);
  }

  /** @param {string} id */
  has(id) {
    return this.#reached.has(id);
  }

  /** @param {string} start */
  add(start) {
    const waiting = [start];
    for (const id of waiting) {
      if (!this.has(id)) waiting.push(...(this.#dependents.get(id) ?? []));
      this.#reached.add(id);
    }
  }
}

/**
 * In a sentence without a graph, DEPS starts as a copy of the basic tree. An empty node's first
 * real arc replaces the `dep` that it was created with.
 * @param {Sentence} sentence
 * @param {string} id
 * @param {Arc} arc
 */
export function addEnhancedArc(sentence, id, arc) {
  if (arc.head === id) throw new EditError("A word cannot be its own head.");
  const started = hasGraph(sentence) ? sentence : connected(sentence, false);
  const node = tokenAt(started, id);
  const kept = readDeps(node.deps).filter(
    ({ relation }) => !isEmptyNode(node) || relation !== UNSPECIFIED,
  );
  return keptConnected(started, withDeps(started, id, [...kept, arc]));
}

/**
 * Give an enhanced arc another relation, or remove it with `null`.
 * @param {Sentence} sentence
 * @param {string} id
 * @param {Arc} arc
 * @param {string | null} relation
 */
export function changeEnhancedArc(sentence, id, arc, relation) {
  const arcs = readDeps(tokenAt(sentence, id).deps).filter(
    (other) => other.head !== arc.head || other.relation !== arc.relation,
  );
  const changed = withDeps(sentence, id, relation ? [...arcs, { ...arc, relation }] : arcs);
  if (keptConnected(sentence, changed) !== changed)
    throw new EditError("This arc is the word’s only link to the root. Add another one first.");
  return changed;
}

/** @param {Sentence} sentence @param {string} id @param {Arc[]} arcs */
const withDeps = (sentence, id, arcs) =>
  withCells(sentence, id, { deps: writeDeps(arcs), staleDeps: false });
