/**
 * Lays a figure out as a row of words with arcs over it. Arcs that share any stretch get different
 * levels, and words move apart until each label fits its own arc, so labels never overlap.
 */

import { LABEL_HEIGHT, MARGIN, arrowTip, labelWidth, nodeHeight, nodeWidth } from "./scene.js";

/** @import {Figure, Link} from "./figure.js" */
/** @import {Measure} from "./measuring.js" */
/** @import {PlacedLink, Scene} from "./scene.js" */
/**
 * A link between two columns. `shift` moves its start away from the middle of its head.
 * @typedef {{link: Link, from: number, to: number, width: number, shift: number, level: number}}
 *   Span
 */

const WORD_GAP = 10;
const CORNER = 9;
const RANGE_HEIGHT = 24;
const LEVEL_HEIGHTS = { least: LABEL_HEIGHT + 2, most: 38 };
/** A long arc's label stays this near its dependent, so that the two are on screen together. */
const LABEL_REACH = 80;

/**
 * @param {Figure} figure
 * @param {Measure} measure
 * @param {number} room The height to fit, if it can.
 * @returns {Scene}
 */
export function arcLayout(figure, measure, room = 420) {
  const nodes = figure.rightToLeft ? figure.nodes.toReversed() : figure.nodes;
  const columns = new Map(nodes.map(({ id }, index) => [id, index]));
  const column = (/** @type {string} */ id) => columns.get(id) ?? 0;
  const spans = figure.links.map((link) => ({
    link,
    from: column(link.head ?? link.id),
    to: column(link.id),
    width: labelWidth(link, measure),
    shift: 0,
    level: 0,
  }));
  const widths = nodes.map((node) => nodeWidth(node, measure));
  const [above, below] = [false, true].map((side) => {
    const lane = spans.filter(({ link }) => link.below === side);
    fanOut(lane, widths);
    return stack(lane, nodes.length);
  });
  const xs = spread(widths, spans);
  const rowHeight = nodeHeight(figure) + (figure.ranges.length ? RANGE_HEIGHT : 0);
  const fitting = Math.floor((room - rowHeight - 2 * MARGIN) / (above + below + 1));
  const step = Math.max(LEVEL_HEIGHTS.least, Math.min(LEVEL_HEIGHTS.most, fitting));
  const top = MARGIN + above * step + 10;
  const bottom = top + rowHeight;
  return {
    nodes: figure.nodes.map((node) => ({
      ...node,
      x: xs[column(node.id)],
      y: top,
      width: widths[column(node.id)],
    })),
    links: spans.map((span) =>
      span.link.below ? route(span, xs, bottom, -1, step) : route(span, xs, top - 2, 1, step),
    ),
    ranges: figure.ranges.map((range) => {
      const [left, right] = [column(range.first), column(range.last)].sort((a, b) => a - b);
      const y = top + nodeHeight(figure) + 4;
      return {
        ...range,
        left: xs[left] - widths[left] / 2,
        right: xs[right] + widths[right] / 2,
        y,
      };
    }),
    width:
      Math.max(
        ...xs.map((x, index) => x + widths[index] / 2),
        ...spans.map(({ to, width }) => xs[to] + width / 2),
      ) + MARGIN,
    height: bottom + (below ? below * step + 10 : 0) + MARGIN,
    rows: figure.rows,
    anchorY: top,
    rightToLeft: figure.rightToLeft,
  };
}

/** @param {Span} span */
const lengthOf = ({ from, to }) => Math.abs(from - to);

/**
 * Let a head's arcs leave it side by side, the longest innermost, so that they do not cross.
 * @param {Span[]} spans
 * @param {number[]} widths
 */
function fanOut(spans, widths) {
  /** @type {Map<string, Span[]>} */
  const fans = new Map();
  for (const span of spans.filter(lengthOf).sort((a, b) => lengthOf(b) - lengthOf(a))) {
    const key = `${span.from} ${span.to > span.from}`;
    if (!fans.get(key)?.push(span)) fans.set(key, [span]);
  }
  for (const fan of fans.values()) {
    const gap = Math.min(5, (widths[fan[0].from] / 2 - 8) / fan.length);
    for (const [index, span] of fan.entries()) {
      span.shift = Math.sign(span.to - span.from) * Math.round(8 + index * gap);
    }
  }
}

/**
 * Give each span the level above all shorter ones that it covers; return the highest.
 * @param {Span[]} spans
 * @param {number} count
 */
function stack(spans, count) {
  // Entry i is the highest level so far in the gap before column i.
  const skyline = new Array(count + 1).fill(0);
  for (const span of spans.toSorted((a, b) => (lengthOf(a) || count) - (lengthOf(b) || count))) {
    const [left, right] = [Math.min(span.from, span.to), Math.max(span.from, span.to)];
    const [start, end] = left === right ? [left, left + 2] : [left + 1, right + 1];
    span.level = Math.max(...skyline.slice(start, end)) + 1;
    skyline.fill(span.level, start, end);
  }
  return Math.max(...skyline);
}

/**
 * The middle of each column, as far left as words and labels allow.
 * @param {number[]} widths
 * @param {Span[]} spans
 */
function spread(widths, spans) {
  /** @type {Span[][]} */
  const endingAt = widths.map(() => []);
  const halves = widths.map((width) => width / 2);
  for (const span of spans) {
    if (lengthOf(span)) endingAt[Math.max(span.from, span.to)].push(span);
    else halves[span.to] = Math.max(halves[span.to], span.width / 2);
  }
  /** @type {number[]} */
  const xs = [];
  for (const [index, half] of halves.entries()) {
    const afterWord = index ? xs[index - 1] + halves[index - 1] + WORD_GAP + half : MARGIN + half;
    const afterLabels = endingAt[index].map(
      ({ from, to, width, shift }) =>
        xs[Math.min(from, to)] + width + Math.abs(shift) + 2 * CORNER - 4,
    );
    xs.push(Math.ceil(Math.max(afterWord, ...afterLabels)));
  }
  return xs;
}

/**
 * @param {Span} span
 * @param {number[]} xs
 * @param {number} baseline
 * @param {number} direction 1 above the words, -1 below.
 * @param {number} step
 * @returns {PlacedLink}
 */
function route({ link, from, to, width, shift, level }, xs, baseline, direction, step) {
  const [headX, dependentX] = [xs[from] + shift, xs[to]];
  const y = baseline - direction * (level * step + 6);
  const end = baseline - direction * 6;
  const sign = Math.sign(dependentX - headX);
  const [across, down] = [sign * CORNER, direction * CORNER];
  const path = sign
    ? `M${headX} ${baseline}V${y + down}q0 ${-down} ${across} ${-down}H${dependentX - across}q${across} 0 ${across} ${down}V${end}`
    : `M${dependentX} ${y}V${end}`;
  const reach = Math.min(
    Math.abs(dependentX - headX) / 2,
    Math.max(LABEL_REACH, width / 2 + CORNER),
  );
  const box = { x: dependentX - sign * reach, y, width };
  return { ...link, path, tip: arrowTip(dependentX, baseline, direction), box, headX, dependentX };
}
