/** Sends text to the serving model, and draws the trees that come back. */

import { drawTree } from "../editor/comparison.js";
import { jobResult, messageOf, requestOnce } from "../js/api.js";
import { element, find } from "../js/dom.js";
import { clearFailure, showFailure } from "../js/notices.js";

const MOST_DRAWN = 100;

const form = find(document, "#parse", HTMLFormElement);
const button = find(form, "button", HTMLButtonElement);
const bar = find(form, "progress", HTMLProgressElement);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  clearFailure(form);
  button.disabled = true;
  bar.hidden = false;
  bar.value = 0;
  try {
    const text = find(form, "textarea", HTMLTextAreaElement).value;
    const { job } = await requestOnce("POST", `projects/${form.dataset.project}/parse/`, { text });
    show(await jobResult(job, (share) => (bar.value = share)));
  } catch (error) {
    showFailure(messageOf(error), form);
  }
  button.disabled = false;
  bar.hidden = true;
});

/** @param {{conllu: string, confidences: number[][]}} result */
function show({ conllu, confidences }) {
  const link = find(form, "a[download]", HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([conllu], { type: "text/plain" }));
  link.hidden = false;

  const trees = find(document, "#trees", HTMLElement);
  const sentences = conllu.split("\n\n").filter(Boolean);
  trees.replaceChildren();
  sentences.slice(0, MOST_DRAWN).forEach((sentence, index) => {
    const frame = trees.appendChild(element("div", { class: "parsed-tree" }));
    drawTree(frame, `${sentence}\n\n`, { confidences: confidences[index] });
  });
  if (sentences.length > MOST_DRAWN) {
    trees.append(
      element("p", { class: "muted" }, `The download has all ${sentences.length} sentences.`),
    );
  }
}
