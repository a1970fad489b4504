/** Draws the chart of each table on the page, and again when its figures change. */

import { draw, inEveryTheme } from "./plot.js";
import { heightOf, tableFigure } from "./table-figure.js";

/**
 * The data that each chart shows.
 * @type {WeakMap<Element, string>}
 */
let drawn = new WeakMap();

function drawCharts() {
  for (const holder of document.querySelectorAll(".sheet .chart")) {
    const data = holder.nextElementSibling?.textContent ?? "";
    if (!(holder instanceof HTMLElement) || drawn.get(holder) === data) continue;
    drawn.set(holder, data);
    const chart = JSON.parse(data);
    holder.style.minHeight = `${heightOf(chart)}px`;
    draw(holder, tableFigure(chart));
  }
}

document.addEventListener("refreshed", drawCharts);
inEveryTheme(() => {
  drawn = new WeakMap();
  drawCharts();
});
