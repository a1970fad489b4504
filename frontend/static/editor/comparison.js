/** Read-only trees for other pages and for dialogs. They need comparison.css. */

import { arcLayout } from "./drawing/arc-layout.js";
import { drawScene, frameOf } from "./drawing/drawing.js";
import { figureOf, linkOf } from "./drawing/figure.js";
import { textMeasurer } from "./drawing/measuring.js";
import { paint, shape } from "./drawing/shapes.js";
import { DOUBT_BELOW } from "./parser/guesses.js";
import { alignIds } from "./tree/alignment.js";
import { readSentence } from "./tree/conllu.js";
import { translated } from "./tree/differences.js";
import { BLANK, tokenAt, wordsOf } from "./tree/sentence.js";
import { spelledText } from "./tree/spacing.js";

/** @import {Marks} from "./drawing/drawing.js" */
/** @import {Figure} from "./drawing/figure.js" */

const HEIGHT = 320;

/**
 * @param {Element} container Its content is replaced.
 * @param {string} conllu
 * @param {{confidences?: number[], highlight?: (string | number)[], arcs?: string[]}} options A
 *   confidence for each word, the IDs of words to point out, and of those whose arcs to point out.
 */
export function drawTree(container, conllu, { confidences = [], highlight = [], arcs = [] } = {}) {
  const sentence = readSentence(conllu);
  const selected = highlight.map(String);
  const isDoubtful = (/** @type {string} */ id) => confidences[Number(id) - 1] < DOUBT_BELOW;
  /** @type {Marks} */
  const marks = {
    node: ({ id }) => ({ selected: selected.includes(id), doubtful: isDoubtful(id) }),
    link: ({ id, below }) =>
      below ? {} : { doubtful: isDoubtful(id), selected: arcs.includes(id) },
  };
  show(container, figureOf(sentence), marks, { text: spelledText(sentence), focus: selected });
}

/**
 * @param {Element} container Its content is replaced.
 * @param {string} goldConllu Drawn whole, above the words.
 * @param {string} systemConllu Its arcs are drawn below the words, where they differ.
 * @param {{highlight?: (string | number)[], names?: [string, string]}} options The IDs of words to
 *   point out, and what the caption calls the two trees.
 */
export function drawComparison(
  container,
  goldConllu,
  systemConllu,
  { highlight = [], names = ["Gold", "Parser"] } = {},
) {
  const [gold, system] = [goldConllu, systemConllu].map(readSentence);
  const ids = alignIds(system, gold);
  const rivals = wordsOf(system)
    .filter(({ id }) => ids.has(id))
    .map((word) => translated(word, ids))
    .filter(
      ({ id, head, deprel }) =>
        head !== tokenAt(gold, id).head || deprel !== tokenAt(gold, id).deprel,
    );
  const figure = figureOf(gold, [], ["upos"]);
  const shown = new Set(figure.nodes.map(({ id }) => id));
  const links = [
    ...figure.links.filter((link) => !link.below),
    ...rivals
      .filter(({ head }) => head !== BLANK)
      .map(({ id, head, deprel }) => linkOf(shown, id, head, deprel, true)),
  ];
  const [differing, selected] = [rivals.map(({ id }) => id), highlight.map(String)];
  /** @type {Marks} */
  const marks = {
    node: ({ id }) => ({ selected: selected.includes(id) }),
    link: ({ id, below }) => ({ wrong: below, changed: !below && differing.includes(id) }),
  };
  const caption = rivals.length
    ? `Above: ${names[0]}. Below, where it differs: ${names[1]}.`
    : "The two have the same arcs.";
  show(container, { ...figure, links, ranges: [] }, marks, {
    text: spelledText(gold),
    focus: [...selected, ...differing],
    caption,
  });
}

/**
 * @param {Element} container
 * @param {Figure} figure
 * @param {Marks} marks
 * @param {{text: string, focus: string[], caption?: string}} about
 */
function show(container, figure, marks, { text, focus, caption }) {
  const scene = arcLayout(figure, textMeasurer(), HEIGHT);
  const picture = shape("svg", frameOf(scene), drawScene(scene, marks));
  paint(container, [
    shape("figure", { class: "comparison" }, [
      shape("div", { tabindex: 0, role: "img", "aria-label": `Tree of: ${text}` }, [picture]),
      caption ? shape("figcaption", {}, caption) : null,
    ]),
  ]);
  const { x } = scene.nodes.find(({ id }) => id === focus[0]) ?? scene.nodes[0];
  const scroller = container.querySelector("[role=img]");
  scroller?.scrollTo(x - scroller.clientWidth / 2, 0);
}
