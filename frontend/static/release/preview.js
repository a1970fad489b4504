/** A preview's page: each choice is stored at once, so that it survives a turn of the page. */

import { messageOf, request } from "../js/api.js";
import { find } from "../js/dom.js";

/** Choices are sent one after another, and saving waits for them. */
let sent = Promise.resolve();

/** @param {{take: boolean, kind?: string, ids?: number[]}} choice */
async function choose(choice) {
  const id = find(document, "#preview", HTMLElement).dataset.preview;
  try {
    /** @type {{changes: Record<string, {chosen: number}>}} */
    const { changes } = await request("POST", `previews/${id}/changes/`, choice);
    const chosen = Object.values(changes).reduce((sum, group) => sum + group.chosen, 0);
    find(document, "[data-chosen]", HTMLElement).textContent = chosen.toLocaleString("en");
  } catch (error) {
    alert(messageOf(error));
    location.reload();
    throw error;
  }
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.change) return;
  const choice = { take: target.checked, ids: [Number(target.dataset.change)] };
  sent = sent.then(() => choose(choice));
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || !target.dataset.kind) return;
  const choice = { take: target.dataset.take === "true", kind: target.dataset.kind };
  for (const box of document.querySelectorAll("[data-change]")) {
    if (box instanceof HTMLInputElement) box.checked = choice.take;
  }
  sent = sent.then(() => choose(choice));
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || !submitter?.matches("#preview .primary")) return;
  event.preventDefault();
  await sent;
  form.submit();
});
