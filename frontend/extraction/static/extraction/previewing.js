/** Shows a rule's matches, or its fault, while it is typed. */

import { ApiError, messageOf, request } from "../js/api.js";
import { element, find } from "../js/dom.js";
import { counted, drawLines } from "./lines.js";

const PAUSE_MS = 250;

const form = find(document, "#rule", HTMLFormElement);
const input = find(form, "textarea", HTMLTextAreaElement);
const summary = find(document, "#match-count", HTMLElement);
const matches = find(document, "#matches", HTMLElement);
const syntax = [...matches.children];
const unsaved = `treemend:rule:${form.dataset.api}`;

let timer = 0;
let isAsking = false;

/** One request at a time, however fast the person types. */
async function preview() {
  if (isAsking) return;
  isAsking = true;
  const text = input.value;
  matches.ariaBusy = "true";
  await show(text);
  matches.ariaBusy = null;
  isAsking = false;
  if (input.value !== text) preview();
}

/** @param {string} text */
async function show(text) {
  if (!text.trim()) {
    summary.replaceChildren();
    return matches.replaceChildren(...syntax);
  }
  try {
    const found = await request("POST", `topics/${form.dataset.topic}/rules/preview/`, { text });
    summary.textContent = `${counted(found.count, "match", "matches")} in ${counted(found.sentences, "sentence", "sentences")}`;
    matches.replaceChildren(...(found.count ? [drawLines(found.lines, found.captures)] : syntax));
  } catch (error) {
    const offset = error instanceof ApiError ? error.body?.offset : undefined;
    const place = offset === undefined ? null : pointingAt(text, offset);
    summary.replaceChildren(element("span", { class: "notice warning" }, messageOf(error), place));
    matches.replaceChildren(...syntax);
  }
}

/** @param {string} text @param {number} offset In code points. */
function pointingAt(text, offset) {
  const characters = [...text];
  const [before, after] = [characters.slice(0, offset), characters.slice(offset + 1)];
  return element(
    "code",
    {},
    before.join(""),
    element("mark", {}, characters[offset] ?? " "),
    after.join(""),
  );
}

input.addEventListener("input", () => {
  clearTimeout(timer);
  timer = window.setTimeout(preview, PAUSE_MS);
});
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
// Adding a word class loads the page again, in the middle of the rule that needs it.
document.addEventListener("submit", ({ target }) => {
  if (target !== form && /** @type {HTMLElement} */ (target).dataset.then !== "refresh")
    sessionStorage.setItem(unsaved, input.value);
});

input.value = sessionStorage.getItem(unsaved) || input.value;
sessionStorage.removeItem(unsaved);
preview();
