/**
 * Lays a figure out with heads above their dependents. Words keep their order from side to side.
 */

import { LABEL_HEIGHT, MARGIN, labelWidth, nodeHeight, nodeWidth } from "./scene.js";

/** @import {Figure, Link} from "./figure.js" */
/** @import {Measure} from "./measuring.js" */
/** @import {PlacedNode, Scene} from "./scene.js" */

const LEAST_STEP = 48;
const BRANCH_HEIGHT = 16;

/** @param {Figure} figure @param {Measure} measure @returns {Scene} */
export function hierarchyLayout(figure, measure) {
  const links = new Map(figure.links.filter((link) => !link.below).map((link) => [link.id, link]));
  const { nodes, rows } = figure;
  const height = nodeHeight(figure);
  const rowHeight = height + LABEL_HEIGHT + BRANCH_HEIGHT;
  /** @type {Map<string, PlacedNode>} */
  const placed = new Map();
  /** @type {number[]} */
  const rowEnds = [];
  let x = 0;
  for (const node of figure.rightToLeft ? nodes.toReversed() : nodes) {
    const [link, depth, width] = [
      links.get(node.id),
      depthOf(node.id, links),
      nodeWidth(node, measure),
    ];
    const half = Math.max(width, link ? labelWidth(link, measure) : 0) / 2;
    x = Math.ceil(Math.max(x + LEAST_STEP, (rowEnds[depth] ?? MARGIN) + half));
    rowEnds[depth] = x + half + 8;
    placed.set(node.id, { ...node, x, y: MARGIN + LABEL_HEIGHT + depth * rowHeight, width });
  }
  const place = (/** @type {string} */ id) => /** @type {PlacedNode} */ (placed.get(id));
  return {
    nodes: nodes.map(({ id }) => place(id)),
    links: [...links.values()].map((link) => {
      const [head, dependent] = [place(link.head ?? link.id), place(link.id)];
      const [start, end] = [head.y + height, dependent.y - LABEL_HEIGHT - 1];
      const middle = (start + end) / 2;
      const path = link.head
        ? `M${head.x} ${start}C${head.x} ${middle} ${dependent.x} ${middle} ${dependent.x} ${end}`
        : "";
      const box = { x: dependent.x, y: end + LABEL_HEIGHT / 2, width: labelWidth(link, measure) };
      return { ...link, path, tip: "", box, headX: head.x, dependentX: dependent.x };
    }),
    rows,
    ranges: [],
    width: Math.max(...rowEnds.filter(Boolean)) + MARGIN,
    height: rowEnds.length * rowHeight - BRANCH_HEIGHT + 2 * MARGIN,
    anchorY: 0,
    rightToLeft: figure.rightToLeft,
  };
}

/** @param {string} id @param {Map<string, Link>} links */
function depthOf(id, links) {
  const above = new Set();
  for (let head = links.get(id)?.head; head && !above.has(head); head = links.get(head)?.head)
    above.add(head);
  return above.size;
}
