/** Draws the learning curves, and again when a switch or the page's data changes. */

import { find } from "../js/dom.js";
import { curveFigure } from "./curve-figure.js";
import { draw, inEveryTheme } from "../js/plot.js";

/** @import {Curve} from "./curve-figure.js" */

const holder = find(document, "#curve-chart", HTMLElement);
const card = /** @type {HTMLElement} */ (holder.parentElement);
const switches = [...card.querySelectorAll("input")];
const data = () => document.getElementById("curves")?.textContent ?? "[]";
let drawn = "";

/** @param {string} name */
const chosen = (name) => switches.find((input) => input.name === name && input.checked)?.value;

async function redraw() {
  drawn = data();
  /** @type {Curve[]} */
  const all = JSON.parse(drawn);
  card.hidden = all.length === 0;
  if (card.hidden) return;
  const split = all.some((curve) => curve.split === chosen("split"))
    ? chosen("split")
    : all[0].split;
  for (const input of switches.filter(({ name }) => name === "split")) {
    input.disabled = !all.some((curve) => curve.split === input.value);
    input.checked = input.value === split;
  }
  const curves = all.filter((curve) => curve.split === split);
  await draw(holder, curveFigure(curves, chosen("metric") ?? "LAS"));
  holder.dataset.points = String(curves.flatMap(({ results }) => results).length);
}

const choices = new URLSearchParams(location.search);
for (const input of switches) {
  if (choices.get(input.name) === input.value) input.checked = true;
  input.addEventListener("change", () => {
    choices.set(input.name, input.value);
    history.replaceState(null, "", `?${choices}`);
    redraw();
  });
}
document.addEventListener("refreshed", () => data() !== drawn && redraw());
inEveryTheme(redraw);
