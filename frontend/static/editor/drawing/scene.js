/** A figure with places: what both layouts produce, and the measures that they share. */

/** @import {Figure, Link, Node, Range} from "./figure.js" */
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
 *   height: number, anchorY: number, rightToLeft: boolean}} Scene
 */

export const MARGIN = 28;
export const WORD_HEIGHT = 30;
export const TAG_HEIGHT = 17;
export const LABEL_HEIGHT = 18;

/** @param {Node} node */
export const foldMark = (node) => (node.hidden ? ` +${node.hidden}` : "");

/** @param {Node} node @param {Measure} measure */
export function nodeWidth(node, measure) {
  const form = measure(node.form + foldMark(node), "form") + 16;
  return Math.max(30, form, measure(node.tag, "tag") + 6, measure(node.lemma, "tag") + 6);
}

/** @param {Link} link @param {Measure} measure */
export const labelWidth = (link, measure) => measure(link.label, "label") + 12;

/**
 * The height of a word with the tags under it.
 * @param {Figure} figure
 */
export const nodeHeight = ({ nodes }) =>
  WORD_HEIGHT + TAG_HEIGHT * (nodes.some((node) => node.lemma) ? 2 : 1) + 4;

/**
 * An arrowhead that ends at (x, y), pointing down for a `direction` of 1 and up for -1.
 * @param {number} x
 * @param {number} y
 * @param {number} direction
 */
export const arrowTip = (x, y, direction) => `M${x} ${y}l-3.5 ${-7 * direction}h7z`;
