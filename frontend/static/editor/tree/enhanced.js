/** Enhanced arcs, and how they follow a change to the basic tree. */

import { joinItems, splitItems } from "./cells.js";
import { BLANK } from "./sentence.js";

/** @import {Token} from "./sentence.js" */
/** @typedef {{head: string, relation: string}} Arc */

/** The relations that UD's enhanced graphs extend with a marker, as in `obl:with`. */
const TAKES_MARKER = /^(acl|advcl|conj|nmod|obl)(:|$)/;

/** @param {string} cell @returns {Arc[]} */
export function readDeps(cell) {
  return splitItems(cell).map((item) => {
    const [head, ...relation] = item.split(":");
    return { head, relation: relation.join(":") };
  });
}

/** @param {Arc} a @param {Arc} b */
function byHead(a, b) {
  const [[wordA, nodeA = 0], [wordB, nodeB = 0]] = [a, b].map(({ head }) =>
    head.split(".").map(Number),
  );
  return (
    wordA - wordB ||
    nodeA - nodeB ||
    Number(a.relation > b.relation) - Number(a.relation < b.relation)
  );
}

/** @param {Arc[]} arcs */
export function writeDeps(arcs) {
  const items = arcs
    .toSorted(byHead)
    .map(({ head, relation }) => (relation ? `${head}:${relation}` : head));
  return joinItems([...new Set(items)]);
}

/**
 * A token's enhanced arcs: the one that repeats its basic arc, and the others.
 * @param {Token} token
 */
export function partDeps(token) {
  const arcs = readDeps(token.deps);
  const toHead = arcs.filter((arc) => arc.head === token.head);
  const mirror =
    toHead.find((arc) => arc.relation === token.deprel) ??
    toHead.find((arc) => arc.relation.startsWith(`${token.deprel}:`));
  return { mirror, others: arcs.filter((arc) => arc !== mirror) };
}

/**
 * A relative pronoun's `ref`, and an arc from an empty node, replace the basic arc in the graph.
 * @param {Arc} arc
 */
const standsInForBasicArc = ({ head, relation }) => relation === "ref" || head.includes(".");

/**
 * Give a word a new basic arc. Its mirror in DEPS moves along; other entries are flagged.
 * @param {Token} word
 * @param {Arc} arc
 * @returns {Token}
 */
export function withArc(word, { head, relation }) {
  if (word.head === head && word.deprel === relation) return word;
  const { mirror, others } = partDeps(word);
  const moved = { ...word, head, deprel: relation, staleDeps: others.length > 0 };
  if (!mirror) {
    const isFirstArc = word.head === BLANK && head !== BLANK && others.length > 0;
    if (!isFirstArc || others.some(standsInForBasicArc)) return moved;
    return { ...moved, deps: writeDeps([...others, { head, relation }]) };
  }
  const keepsMarker = relation === word.deprel || TAKES_MARKER.test(relation);
  const marker = keepsMarker ? mirror.relation.slice(word.deprel.length) : "";
  const mirrors = head === BLANK ? [] : [{ head, relation: relation + marker }];
  return { ...moved, deps: writeDeps([...others, ...mirrors]) };
}
