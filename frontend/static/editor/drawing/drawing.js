/** Turns a scene into SVG shapes. */

import { isMiscRow, rowName } from "../rows.js";
import { BLANK } from "../tree/sentence.js";
import { LABEL_HEIGHT, LINE_HEIGHT, WORD_HEIGHT, foldMark, rowTop } from "./scene.js";
import { classes, shape } from "./shapes.js";

/** @import {Row} from "../rows.js" */
/** @import {PlacedLink, PlacedNode, PlacedRange, Scene} from "./scene.js" */
/** @import {Attributes, Shape} from "./shapes.js" */
/**
 * What a page adds to the plain drawing. `named` gives the elements the data attributes by which
 * the editor and scripts find them.
 * @typedef {object} Marks
 * @property {(node: PlacedNode) => Record<string, unknown>} [node] Classes, with their conditions.
 * @property {(link: PlacedLink) => Record<string, unknown>} [link]
 * @property {(node: PlacedNode, row: Row) => Record<string, unknown>} [cell]
 * @property {(node: PlacedNode) => string | undefined} [problem]
 * @property {(...xs: number[]) => boolean} [isDistant] Whether a stretch is far off screen.
 * @property {boolean} [named]
 */

/** How far from its true place a distant word may be drawn. */
export const DISTANT_SLACK = 400;

/** @param {Scene} scene @param {Marks} marks @returns {Shape[]} */
export function drawScene(scene, marks = {}) {
  const names = (/** @type {Attributes} */ attributes) => (marks.named ? attributes : {});
  const links = scene.links.map((link) => {
    const distant = marks.isDistant?.(link.headX, link.dependentX);
    const state = distant ? { distant } : { below: link.below, ...marks.link?.(link) };
    const name = link.below
      ? { "data-enhanced": link.named, "data-of": link.id }
      : { "data-label": link.id };
    const drawn = [
      drawArc(link, classes("arc", state)),
      drawLabel(link, { class: classes("label", state), ...names(name) }),
    ];
    return distant ? drawn.map((part) => roughly(part, link.box, link.id, link.named)) : drawn;
  });
  const nodes = scene.nodes.map((node) =>
    marks.isDistant?.(node.x)
      ? roughly(
          drawNode(node, [], { node: () => ({ distant: true }) }, names),
          node,
          node.id,
          node.form,
        )
      : drawNode(node, scene.rows, marks, names),
  );
  const ranges = scene.ranges.map((range) => {
    const drawn = drawRange(range, names({ "data-range": range.first }));
    return marks.isDistant?.(range.left, range.right)
      ? roughly(drawn, { ...range, x: range.left }, range.id, range.form)
      : drawn;
  });
  return [links.map(([arc]) => arc), links.map(([, label]) => label), nodes, ranges].map((layer) =>
    shape("g", {}, layer),
  );
}

/**
 * Lets `paint` skip a shape that is far off screen and has moved only a little, as every word does
 * when a label before it changes width.
 * @param {Shape} drawn
 * @param {{x: number, y: number}} place
 * @param {string[]} texts
 * @returns {Shape}
 */
const roughly = (drawn, { x, y }, ...texts) => ({
  ...drawn,
  likeness: `${Math.round(x / DISTANT_SLACK)} ${y} ${texts}`,
});

/**
 * The attributes of the `svg` element that holds a scene.
 * @param {Scene} scene
 * @param {number} zoom
 */
export function frameOf({ width, height, rightToLeft }, zoom = 1) {
  return {
    class: "tree-drawing",
    viewBox: `0 0 ${width} ${height}`,
    width: width * zoom,
    height: height * zoom,
    direction: rightToLeft ? "rtl" : "ltr",
  };
}

/** @param {PlacedLink} link @param {string} className */
function drawArc({ path, tip }, className) {
  return shape("g", { class: className }, [
    shape("path", { class: "line", d: path }),
    shape("path", { class: "tip", d: tip }),
  ]);
}

/** @param {PlacedLink} link @param {Attributes} attributes */
function drawLabel({ box: { x, y, width }, label }, attributes) {
  return shape("g", { ...attributes, transform: `translate(${x} ${y})` }, [
    shape("rect", {
      x: -width / 2,
      y: -LABEL_HEIGHT / 2,
      width,
      height: LABEL_HEIGHT,
      rx: LABEL_HEIGHT / 2,
    }),
    shape("text", { y: 4, direction: "ltr" }, label),
  ]);
}

/**
 * @param {PlacedNode} node
 * @param {Scene["rows"]} rows
 * @param {Marks} marks
 * @param {(attributes: Attributes) => Attributes} names
 */
function drawNode(node, rows, marks, names) {
  const { id, x, y, width } = node;
  const state = { empty: node.empty, folded: node.hidden, ...marks.node?.(node) };
  const problem = marks.problem?.(node);
  const cells = rows.map(({ name }, index) => {
    const { value, lines } = node.cells[index];
    const kind = isMiscRow(name) ? "misc" : name;
    const attributes = {
      class: classes(`tag ${kind}`, { blank: value === BLANK, ...marks.cell?.(node, name) }),
      direction: kind === "lemma" ? null : "ltr",
      ...names({ "data-cell": name, "data-of": id }),
    };
    const top = rowTop(rows, index) + LINE_HEIGHT;
    return shape("text", attributes, [
      ...lines.map((line, number) => shape("tspan", { x: 0, y: top + number * LINE_HEIGHT }, line)),
      marks.named && lines.join("") !== value && value !== BLANK
        ? shape("title", {}, `${rowName(name)}: ${value.replaceAll("|", " ")}`)
        : null,
    ]);
  });
  return shape("g", { class: classes("node", state), transform: `translate(${x} ${y})` }, [
    shape("g", { class: "word", ...names({ "data-word": id }) }, [
      shape("rect", { x: -width / 2, width, height: WORD_HEIGHT, rx: 7 }),
      shape("text", { y: 21 }, node.form + foldMark(node)),
    ]),
    shape("g", {}, cells),
    problem
      ? shape("g", { class: "flag", transform: `translate(${width / 2 - 2} 2)` }, [
          shape("title", {}, problem),
          shape("circle", { r: 6.5 }),
          shape("text", { y: 3.5 }, "!"),
        ])
      : null,
  ]);
}

/** @param {PlacedRange} range @param {Attributes} attributes */
function drawRange({ left, right, y, form }, attributes) {
  return shape("g", { class: "range", ...attributes }, [
    shape("path", { d: `M${left + 3} ${y - 4}v4H${right - 3}v-4` }),
    shape("text", { x: (left + right) / 2, y: y + 14 }, form),
  ]);
}
