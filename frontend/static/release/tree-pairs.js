/** Draws two versions of a tree over each other, when their `details` element is open. */

import { drawComparison } from "../editor/comparison.js";
import { find } from "../js/dom.js";

/** @param {Element} pair */
function draw(pair) {
  /** @type {{names: [string, string], trees: [string, string], marked: number[]}} */
  const { names, trees, marked } = JSON.parse(find(pair, "script", HTMLScriptElement).text);
  drawComparison(find(pair, ":scope > div", HTMLElement), ...trees, { highlight: marked, names });
}

document.querySelectorAll(".tree-pair[open]").forEach(draw);

// `toggle` does not bubble, and a page that refreshes itself brings new elements.
document.addEventListener(
  "toggle",
  ({ target }) => target instanceof Element && target.matches(".tree-pair[open]") && draw(target),
  { capture: true },
);
