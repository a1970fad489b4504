/** An analysis's page: draws each table's chart. */

import { draw, inEveryTheme } from "./plot.js";
import { heightOf, tableFigure } from "./table-figure.js";

for (const holder of document.querySelectorAll(".sheet .chart")) {
  if (!(holder instanceof HTMLElement)) continue;
  const chart = JSON.parse(holder.nextElementSibling?.textContent ?? "");
  holder.style.minHeight = `${heightOf(chart)}px`;
  inEveryTheme(() => draw(holder, tableFigure(chart)));
}

// A running experiment's page is loaded again when another regime has finished.
const stage = () => document.getElementById("stage")?.dataset.stage;
const shownStage = stage();
if (shownStage) {
  setInterval(() => {
    if (stage() !== shownStage && !document.querySelector("dialog[open]")) location.reload();
  }, 500);
}
