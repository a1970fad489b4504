/** Writes a tree for LaTeX's tikz-dependency package. */

import { partDeps } from "./enhanced.js";
import { BLANK, ROOT, nodesOf } from "./sentence.js";
import { isRightToLeft } from "./spacing.js";

/** @import {Sentence} from "./sentence.js" */

/**
 * In a `deptext`, `\&` separates words, so an ampersand is written by its character code.
 * @type {Record<string, string>}
 */
const ESCAPES = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "&": "\\char38{}",
  "[": "{[}",
  "]": "{]}",
};

/** @param {string} text */
const escaped = (text) =>
  text.replace(/[\\~^<>|&[\]{}$#%_]/g, (sign) => ESCAPES[sign] ?? `\\${sign}`);

/** @param {Sentence} sentence */
export function writeLatex(sentence) {
  const nodes = isRightToLeft(sentence) ? nodesOf(sentence).toReversed() : nodesOf(sentence);
  const places = new Map(nodes.map(({ id }, index) => [id, index + 1]));
  const row = (/** @type {string[]} */ cells) => `    ${cells.map(escaped).join(" \\& ")} \\\\`;
  /** @param {string} id @param {string} head @param {string} relation @param {string} options */
  const edge = (id, head, relation, options) => {
    const end = `{${places.get(id)}}{${escaped(relation)}}`;
    if (head === ROOT) return [`  \\deproot${options}${end}`];
    return places.has(head) ? [`  \\depedge${options}{${places.get(head)}}${end}`] : [];
  };
  return [
    "% Needs \\usepackage{tikz-dependency}",
    "\\begin{dependency}",
    "  \\begin{deptext}[column sep=0.5em]",
    row(nodes.map(({ form }) => form)),
    row(nodes.map(({ upos }) => (upos === BLANK ? "" : upos))),
    "  \\end{deptext}",
    ...nodes.flatMap(({ id, head, deprel }) => edge(id, head, deprel, "")),
    ...nodes.flatMap((node) =>
      partDeps(node).others.flatMap((arc) => edge(node.id, arc.head, arc.relation, "[edge below]")),
    ),
    "\\end{dependency}\n",
  ].join("\n");
}
