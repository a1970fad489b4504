/** Downloads the tree as a picture or as LaTeX, in black on white whatever the theme. */

import { arcLayout } from "./drawing/arc-layout.js";
import { drawScene, frameOf } from "./drawing/drawing.js";
import { figureOf } from "./drawing/figure.js";
import { hierarchyLayout } from "./drawing/hierarchy-layout.js";
import { textMeasurer } from "./drawing/measuring.js";
import { markup, shape } from "./drawing/shapes.js";
import { rowsOf } from "./rows.js";
import { writeLatex } from "./tree/latex.js";

/** @import {State} from "./state.js" */

/** Plain rules, since drawing programs know neither nesting nor variables. */
const PRINT_STYLE = `
  text { fill: #111; text-anchor: middle; }
  .line, .range path { fill: none; stroke: #444; stroke-width: 1.2; }
  .tip { fill: #444; }
  .below .line { stroke-dasharray: 2 3; }
  .label rect { fill: #fff; }
  .label text { font-size: 12.5px; }
  .word rect { fill: none; }
  .word text { font-size: 17px; }
  .tag, .range text { fill: #555; font-size: 11.5px; }
  .lemma, .empty .word text { font-style: italic; }`;
/** Browsers refuse a canvas with a longer side than this. */
const LONGEST_CANVAS = 16_000;

/** @param {State} state */
function picture(state) {
  const { sentence, folded, settings } = state;
  const layout = settings.view === "tree" ? hierarchyLayout : arcLayout;
  const scene = layout(figureOf(sentence, folded, rowsOf(state)), textMeasurer());
  const frame = {
    ...frameOf(scene),
    xmlns: "http://www.w3.org/2000/svg",
    "font-family": getComputedStyle(document.body).fontFamily,
  };
  const paper = shape("rect", { width: scene.width, height: scene.height, fill: "#fff" });
  const svg = markup(
    shape("svg", frame, [shape("style", {}, PRINT_STYLE), paper, ...drawScene(scene)]),
  );
  return new Blob([svg], { type: "image/svg+xml" });
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {State} state @param {string} suffix */
const fileName = ({ record }, suffix) => `sentence-${record.position}.${suffix}`;

/** @param {State} state */
export const exportSvg = (state) => download(picture(state), fileName(state, "svg"));

/** @param {State} state */
export const exportLatex = (state) =>
  download(new Blob([writeLatex(state.sentence)]), fileName(state, "tex"));

/** @param {State} state */
export async function exportPng(state) {
  const image = new Image();
  image.src = URL.createObjectURL(picture(state));
  await image.decode();
  const scale = Math.min(2, LONGEST_CANVAS / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  download(await canvas.convertToBlob(), fileName(state, "png"));
}
