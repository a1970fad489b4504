/** What the pages under Search do in the browser: draw trees, save ticks, and edit rules. */

import { drawComparison, drawTree } from "../editor/comparison.js";
import { messageOf, request } from "../js/api.js";
import { find } from "../js/dom.js";
import { refresh } from "../js/live.js";
import { listenForCalls, pointAtError, send } from "./calls.js";

/** Also those that arrive when a job ends, or that were hidden while they were unticked. */
function drawTrees() {
  for (const data of document.querySelectorAll("[data-drawing] > script")) {
    const holder = data.parentElement;
    if (!holder?.checkVisibility()) continue;
    const { conllu, other, marked: highlight, arcs, names } = JSON.parse(data.textContent ?? "");
    if (other) drawComparison(holder, conllu, other, { highlight, names });
    else drawTree(holder, conllu, { highlight, arcs });
    data.remove();
  }
}

/** @param {HTMLInputElement} box */
async function saveTick(box) {
  const ticked = box.checked;
  drawTrees();
  try {
    await send(`POST batches/${box.dataset.batch}/tick/`, { changes: [box.value], ticked });
  } catch (error) {
    box.checked = !ticked;
    alert(messageOf(error));
  }
  await refresh();
}

/** @param {HTMLButtonElement} button */
function editRule(button) {
  const dialog = find(document, "#edit-rule", HTMLDialogElement);
  find(dialog, "form", HTMLFormElement).dataset.call = `PATCH rules/${button.dataset.edits}/`;
  find(dialog, "textarea", HTMLTextAreaElement).value = button.value;
  find(dialog, "[role=alert]", HTMLElement).hidden = true;
  dialog.showModal();
}

/** A plain Enter makes a new line in a rule, or in a pattern that has not been closed yet. */
function submitOnEnter(/** @type {KeyboardEvent} */ event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !(field instanceof HTMLTextAreaElement)) return;
  const isClosed = field.value.split("{").length <= field.value.split("}").length;
  const isSearch = "enterSubmits" in field.dataset && isClosed && !event.shiftKey;
  if (!isSearch && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  field.form?.requestSubmit(find(field.form, ".primary", HTMLButtonElement));
}

listenForCalls();
addEventListener("keydown", submitOnEnter);
addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.batch) saveTick(target);
});
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.dataset.edits) editRule(target);
});
drawTrees();
new MutationObserver(drawTrees).observe(find(document, "main", HTMLElement), { childList: true });

const form = document.querySelector(".pattern-form");
if (form instanceof HTMLFormElement) {
  pointAtError(form);
  // The server builds its index while the person types.
  const project = form.dataset.prepares;
  if (project) request("GET", `projects/${project}/search/count/?q=pattern{}`).catch(() => {});
}
