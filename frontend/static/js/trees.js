/** Draws each tree that the page holds as data, once it can be seen. */

import { drawComparison, drawTree } from "../editor/comparison.js";
import { element } from "./dom.js";

/**
 * As `frontend/views/drawings.py` writes it.
 * @typedef {{conllu: string, other?: string, names?: [string, string], marked: string[],
 *   arcs?: string[]}} Drawing
 */

function drawTrees() {
  for (const data of document.querySelectorAll("[data-drawing] > script")) {
    if (!data.parentElement?.checkVisibility()) continue;
    /** @type {Drawing} */
    const { conllu, other, names, marked: highlight, arcs } = JSON.parse(data.textContent ?? "");
    const holder = element("div");
    data.replaceWith(holder);
    if (other) drawComparison(holder, conllu, other, { highlight, names });
    else drawTree(holder, conllu, { highlight, arcs });
  }
}

// A tick or an opened `details` element can uncover a tree. `toggle` does not bubble.
for (const type of ["refreshed", "refused", "change", "toggle"]) {
  document.addEventListener(type, () => requestAnimationFrame(drawTrees), { capture: true });
}
drawTrees();
