/** Draws one tree with another's differing arcs under it, read-only. Needs comparison.css. */

import { arcLayout } from "./drawing/arc-layout.js";
import { drawScene, frameOf } from "./drawing/drawing.js";
import { figureOf, linkOf } from "./drawing/figure.js";
import { textMeasurer } from "./drawing/measuring.js";
import { paint, shape } from "./drawing/shapes.js";
import { alignIds } from "./tree/alignment.js";
import { readSentence } from "./tree/conllu.js";
import { translated } from "./tree/differences.js";
import { BLANK, tokenAt, wordsOf } from "./tree/sentence.js";
import { spelledText } from "./tree/spacing.js";

const HEIGHT = 320;

/**
 * @param {Element} container Its content is replaced.
 * @param {string} goldConllu Drawn whole, above the words.
 * @param {string} systemConllu Its arcs are drawn below the words, where they differ.
 * @param {{highlight?: (string | number)[], names?: [string, string]}} options Words to point out,
 *   and what the caption calls the two trees.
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
  const figure = figureOf(gold);
  const shown = new Set(figure.nodes.map(({ id }) => id));
  const links = [
    ...figure.links.filter((link) => !link.below),
    ...rivals
      .filter(({ head }) => head !== BLANK)
      .map(({ id, head, deprel }) => linkOf(shown, id, head, deprel, true)),
  ];
  const nodes = figure.nodes.map((node) => ({ ...node, lemma: "" }));
  const scene = arcLayout({ ...figure, nodes, links, ranges: [] }, textMeasurer(), HEIGHT);
  const [differing, selected] = [
    new Set(rivals.map(({ id }) => id)),
    new Set(highlight.map(String)),
  ];
  const drawn = drawScene(scene, {
    node: ({ id }) => ({ selected: selected.has(id) }),
    link: ({ id, below }) => ({ wrong: below, changed: !below && differing.has(id) }),
  });
  const caption = rivals.length
    ? `Above: ${names[0]}. Below, where it differs: ${names[1]}.`
    : `${names[0]} and ${names[1]}: the same arcs.`;
  paint(container, [
    shape("figure", { class: "comparison" }, [
      shape("div", { tabindex: 0, role: "img", "aria-label": `Tree of: ${spelledText(gold)}` }, [
        shape("svg", frameOf(scene), drawn),
      ]),
      shape("figcaption", {}, caption),
    ]),
  ]);
  const focus =
    scene.nodes.find(({ id }) => (selected.size ? selected : differing).has(id)) ?? scene.nodes[0];
  const scroller = container.querySelector("[role=img]");
  scroller?.scrollTo(focus.x - scroller.clientWidth / 2, scene.height);
}
