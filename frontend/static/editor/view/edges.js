/** What stays at the frame's edges: the rows' names, and the far word of each arc that leaves. */

import { shortened } from "../drawing/cell-text.js";
import { LABEL_HEIGHT, LINE_HEIGHT, WORD_HEIGHT, nodeHeight, rowTop } from "../drawing/scene.js";
import { classes, shape } from "../drawing/shapes.js";
import { rowName } from "../rows.js";

/** @import {Measure} from "../drawing/measuring.js" */
/** @import {Box, Scene} from "../drawing/scene.js" */
/** @import {Window} from "./stage.js" */

export const ROW_NAMES_WIDTH = 62;
const INSET = 6;
const RISES = [0, 1, 2, 3, 4, 5].map((steps) => steps * (LABEL_HEIGHT + 2));

/**
 * A name sits on its arc's level, moved inwards past any label there, or higher where that would
 * take it past the arc. The selected word's arc is named even when its level is above the frame.
 * @param {Scene} scene
 * @param {Window} window
 * @param {string} selection
 * @param {Measure} measure
 */
export function edgeNames(scene, { left, right, top }, selection, measure) {
  const forms = new Map(scene.nodes.map(({ id, form }) => [id, form]));
  const isShown = (/** @type {number} */ x) => left <= x && x <= right;
  const taken = scene.links
    .map(({ box }) => box)
    .filter(({ x, width }) => x + width > left && x - width < right);
  return scene.links.flatMap(({ id, head, label, headX, dependentX, box }) => {
    if (!head || isShown(headX) === isShown(dependentX)) return [];
    const isAbove = box.y - LABEL_HEIGHT / 2 < top;
    if (isAbove && id !== selection) return [];
    const [far, farX] = isShown(headX) ? [id, dependentX] : [head, headX];
    const inward = farX < left ? 1 : -1;
    const form = `\u2068${shortened(forms.get(far) ?? "", 18)}\u2069`;
    const name = far === id ? `${form} · ${label}` : isAbove ? `${label} of ${form}` : form;
    const text = inward > 0 ? `‹ ${name}` : `${name} ›`;
    const width = measure(text, "tag") + 14;
    const edge = inward > 0 ? left : right;
    const x = edge + inward * (INSET + width / 2);
    const y = isAbove ? top + LABEL_HEIGHT : box.y;
    const reach = Math.abs((far === id ? headX : dependentX) - edge);
    const places = RISES.map((rise) => clear({ x, y: y - rise, width }, taken, inward));
    const place =
      places.find((each) => Math.abs(each.x - x) <= reach && each.y - LABEL_HEIGHT / 2 >= top) ??
      places[0];
    taken.push(place);
    return [{ ...place, far, text, selected: id === selection }];
  });
}

/** @param {Box} box @param {Box[]} taken @param {number} inward @returns {Box} */
function clear(box, taken, inward) {
  const obstacle = taken.find(
    ({ x, y, width }) =>
      Math.abs(y - box.y) < LABEL_HEIGHT && Math.abs(x - box.x) < (width + box.width) / 2,
  );
  if (!obstacle) return box;
  return clear(
    { ...box, x: obstacle.x + inward * ((obstacle.width + box.width) / 2 + 2) },
    taken,
    inward,
  );
}

/** @param {Parameters<typeof edgeNames>} measures */
export function drawEdgeNames(...measures) {
  return edgeNames(...measures).map(({ x, y, width, far, text, selected }) =>
    shape(
      "g",
      {
        class: classes("edge-name", { selected }),
        "data-mention": far,
        transform: `translate(${x} ${y})`,
      },
      [
        shape("rect", { x: -width / 2, y: -LABEL_HEIGHT / 2, width, height: LABEL_HEIGHT, rx: 4 }),
        shape("text", { y: 4 }, text),
      ],
    ),
  );
}

/**
 * The rows' names, before the first word or, once that has scrolled away, at the frame's edge.
 * @param {Scene} scene
 * @param {Window} window
 */
export function drawRowNames(scene, { left, right }) {
  const { rows, anchorY, rightToLeft } = scene;
  const x = rightToLeft
    ? Math.min(right - ROW_NAMES_WIDTH, scene.width - 20)
    : Math.max(left, 20 - ROW_NAMES_WIDTH);
  const height = nodeHeight(scene) - WORD_HEIGHT;
  return shape("g", { class: "row-names", transform: `translate(${x} ${anchorY})` }, [
    shape("rect", { y: WORD_HEIGHT + 2, width: ROW_NAMES_WIDTH, height }),
    ...rows.map(({ name }, index) =>
      shape(
        "text",
        { x: ROW_NAMES_WIDTH / 2, y: rowTop(rows, index) + LINE_HEIGHT },
        shortened(rowName(name), 10),
      ),
    ),
  ]);
}
