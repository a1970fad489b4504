/** A scene is a figure with coordinates. Both layouts produce one, and share these sizes. */

/** @import {FigureRow, Link, Node, Range} from "./figure.js" */
/** @import {Measure} from "./measuring.js" */
/**
 * @typedef {Node & {x: number, y: number, width: number}} PlacedNode `x` is its middle, `y` its
 *   top.
 */
/** @typedef {{x: number, y: number, width: number}} Box By its middle. */
/**
 * @typedef {Link & {path: string, tip: string, box: Box, headX: number, dependentX: number}}
 *   PlacedLink
 */
/** @typedef {Range & {left: number, right: number, y: number}} PlacedRange */
/**
 * `anchorY` is the height that should stay still on screen while the tree changes.
 * @typedef {{nodes: PlacedNode[], links: PlacedLink[], ranges: PlacedRange[], width: number,
 *   rows: FigureRow[], height: number, anchorY: number, rightToLeft: boolean}} Scene
 */

export const MARGIN = 28;
export const WORD_HEIGHT = 30;
export const LINE_HEIGHT = 14;
const ROW_GAP = 3;
export const LABEL_HEIGHT = 18;

/** @param {Node} node */
export const foldMark = (node) => (node.hidden ? ` +${node.hidden}` : "");

/** @param {Node} node @param {Measure} measure */
export function nodeWidth(node, measure) {
  const form = measure(node.form + foldMark(node), "form") + 16;
  const lines = node.cells.flatMap((cell) => cell.lines);
  return Math.max(30, form, ...lines.map((line) => measure(line, "tag") + 6));
}

/** @param {Link} link @param {Measure} measure */
export const labelWidth = (link, measure) => measure(link.label, "label") + 12;

/**
 * How far below a word's top a row starts.
 * @param {FigureRow[]} rows
 * @param {number} index
 */
export const rowTop = (rows, index) =>
  rows.slice(0, index).reduce((top, { lines }) => top + lines * LINE_HEIGHT + ROW_GAP, WORD_HEIGHT);

/**
 * The height of a word with the rows under it.
 * @param {{rows: FigureRow[]}} figure
 */
export const nodeHeight = ({ rows }) => rowTop(rows, rows.length) + 4;

/**
 * An arrowhead that ends at (x, y), pointing down for a `direction` of 1 and up for -1.
 * @param {number} x
 * @param {number} y
 * @param {number} direction
 */
export const arrowTip = (x, y, direction) => `M${x} ${y}l-3.5 ${-7 * direction}h7z`;
