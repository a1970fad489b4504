/** Helps with typing patterns and rules, on the pages under Search. */

import { request } from "../js/api.js";
import { find } from "../js/dom.js";
import { clearFailure } from "../js/notices.js";

/** Puts the cursor where an error of the form `name:line:column:` points. @param {Element} form */
function pointAtError(form) {
  const text = form.querySelector("[role=alert]")?.textContent ?? "";
  const [, line, column] = text.match(/^(?:pattern|rules):(\d+):(\d+):/)?.map(Number) ?? [];
  const field = form.querySelector("textarea");
  if (!field || !line) return;
  const lines = field.value.split("\n").slice(0, line);
  const start = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  const offset = [...lines, start].join("\n").length;
  field.focus();
  field.setSelectionRange(offset, offset + 1);
}

/** @param {HTMLFormElement} form */
function isUntouched(form) {
  const field = find(form, "textarea", HTMLTextAreaElement);
  const isElsewhere = ![field, document.body, null].some((each) => each === document.activeElement);
  return field.value === field.defaultValue && !isElsewhere;
}

/** @param {HTMLButtonElement} button */
function editRule(button) {
  const dialog = find(document, "#edit-rule", HTMLDialogElement);
  find(dialog, "form", HTMLFormElement).dataset.api = `PATCH rules/${button.dataset.edits}/`;
  find(dialog, "textarea", HTMLTextAreaElement).value = button.value;
  clearFailure(dialog);
  dialog.showModal();
}

function acceptSuggestions() {
  for (const button of document.querySelectorAll("#suggestions [value=active]")) {
    if (button instanceof HTMLButtonElement) button.click();
  }
}

/** A plain Enter makes a new line in a rule, or in a pattern that has not been closed yet. */
function submitOnEnter(/** @type {KeyboardEvent} */ event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !(field instanceof HTMLTextAreaElement)) return;
  const isClosed = field.value.split("{").length <= field.value.split("}").length;
  const isSearch = "enterSubmits" in field.dataset && isClosed && !event.shiftKey;
  if (!isSearch && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  field.form?.requestSubmit();
}

addEventListener("keydown", submitOnEnter);
addEventListener("refused", ({ target }) => target instanceof Element && pointAtError(target));
addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.dataset.edits) editRule(target);
  else if ("acceptsAll" in target.dataset) acceptSuggestions();
});

const form = document.querySelector(".pattern-form");
if (form instanceof HTMLFormElement) {
  // The page is shown before this runs, and the person may be typing already.
  if (isUntouched(form)) pointAtError(form);
  // The server builds its index while the person types.
  const project = form.dataset.prepares;
  if (project) request("GET", `projects/${project}/search/count/?q=pattern{}`).catch(() => {});
}
