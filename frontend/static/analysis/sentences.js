/** Draws the trees of the sentences behind a figure: the gold tree with each parse laid over it. */

import { drawComparison, drawTree } from "../editor/comparison.js";
import { element } from "../js/dom.js";

for (const card of document.querySelectorAll(".sample")) {
  /** @type {{gold: string, parses: [string, string][], marked: number[]}} */
  const { gold, parses, marked } = JSON.parse(card.querySelector("script")?.textContent ?? "");
  const holder = () => card.appendChild(element("div", { class: "trees" }));
  if (parses.length === 0) drawTree(holder(), gold, { highlight: marked });
  for (const [name, parse] of parses) {
    drawComparison(holder(), gold, parse, { highlight: marked, names: ["Gold", name] });
  }
}
