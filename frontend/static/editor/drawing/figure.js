/** What a drawing shows of a sentence: its nodes and links, before they have places. */

import { valueIn } from "../rows.js";
import { partDeps } from "../tree/enhanced.js";
import {
  BLANK,
  ROOT,
  isEmptyNode,
  isMultiword,
  nodesOf,
  remembered,
  spanOf,
  wordsOf,
} from "../tree/sentence.js";
import { isRightToLeft } from "../tree/spacing.js";
import { descendantsOf } from "../tree/structure.js";
import { linesOf, shortened } from "./cell-text.js";

/** @import {Row} from "../rows.js" */
/** @import {Sentence} from "../tree/sentence.js" */
/**
 * `cells` has one entry for each of the figure's rows. `hidden` counts the words folded into it.
 * @typedef {{id: string, form: string, cells: Cell[], empty: boolean, hidden: number}} Node
 */
/** @typedef {{value: string, lines: string[]}} Cell */
/** @typedef {{name: Row, lines: number}} FigureRow `lines` is the most that any of its cells has. */
/**
 * An arc. One whose `head` is null has no word to start from: it is a root's, or broken. `below`
 * puts it under the words, where enhanced arcs and a compared tree's arcs go.
 * @typedef {{id: string, head: string | null, label: string, below: boolean, named: string}} Link
 */
/** @typedef {{id: string, form: string, first: string, last: string}} Range */
/**
 * @typedef {{nodes: Node[], rows: FigureRow[], links: Link[], ranges: Range[], rightToLeft: boolean}}
 *   Figure
 */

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

/** An edit keeps most tokens as they are, so their cells need not be wrapped again. */
const cellsOf = remembered(() => /** @type {Map<Row, Cell>} */ (new Map()));

/** @param {import("../tree/sentence.js").Token} token @param {Row} row */
function cellOf(token, row) {
  const cell = cellsOf(token).get(row) ?? {
    value: valueIn(token, row),
    lines: linesOf(token, row),
  };
  cellsOf(token).set(row, cell);
  return cell;
}

/** @param {Sentence} sentence @returns {Row[]} */
const plainRows = (sentence) =>
  wordsOf(sentence).some(({ lemma }) => lemma !== BLANK) ? ["upos", "lemma"] : ["upos"];

/**
 * @param {Sentence} sentence
 * @param {readonly string[]} folded Words whose subtrees are hidden.
 * @param {readonly Row[]} rows What to show under each word.
 * @returns {Figure}
 */
export function figureOf(sentence, folded = [], rows = plainRows(sentence)) {
  const folds = new Map(folded.map((id) => [id, descendantsOf(sentence, id)]));
  const hidden = new Set([...folds.values()].flatMap((ids) => [...ids]));
  const tokens = nodesOf(sentence).filter(({ id }) => !hidden.has(id));
  const shown = new Set(tokens.map(({ id }) => id));
  const nodes = tokens.map((token) => ({
    id: token.id,
    form: shortened(token.form),
    cells: rows.map((row) => cellOf(token, row)),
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
  return {
    nodes,
    rows: rows.map((name, index) => ({
      name,
      lines: Math.max(...nodes.map(({ cells }) => cells[index].lines.length)),
    })),
    links: [...basic, ...enhanced],
    ranges,
    rightToLeft: isRightToLeft(sentence),
  };
}
