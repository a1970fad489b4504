/** Steps a reviewer through the places where the annotators' trees differ. One key settles each. */

import { drawComparison } from "../editor/comparison.js";
import { messageOf, request, requestOnce } from "../js/api.js";
import { element, find } from "../js/dom.js";

/**
 * @typedef {{aspect: string, word: string | null, form: string, readings: string[]}} Disagreement
 * @typedef {{id: number, author: string, conllu: string}} Annotation
 */

const page = find(document, "#adjudication", HTMLElement);
const path = `sentences/${page.dataset.sentence}/adjudication/`;
const saveButton = find(page, "[name=save]", HTMLButtonElement);
const draftButton = find(page, "[name=draft]", HTMLButtonElement);

/** @type {{version: number, adjudicated: boolean, annotations: Annotation[], disagreements: Disagreement[]}} */
const given = await request("GET", path).catch((error) => {
  complain(messageOf(error));
  return new Promise(() => {});
});
/** @type {(number | null)[]} */
const picks = given.disagreements.map(() => null);
let current = 0;

/** @param {string} message */
function complain(message) {
  const notice = find(page, "[role=alert]", HTMLElement);
  notice.textContent = message;
  notice.hidden = false;
}

/** @param {number} index */
function moveTo(index) {
  current = Math.max(0, Math.min(index, picks.length - 1));
  draw();
  page.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {number} index of the disagreement
 * @param {number} choice of the annotation
 */
function pick(index, choice) {
  if (index >= picks.length || choice >= given.annotations.length) return;
  picks[index] = choice;
  const open = picks.indexOf(null, index);
  moveTo(open >= 0 ? open : picks.includes(null) ? picks.indexOf(null) : index);
}

/** @param {boolean} approve */
async function save(approve) {
  saveButton.disabled = draftButton.disabled = true;
  const annotations = given.annotations.map(({ id }) => id);
  try {
    await requestOnce("POST", path, { version: given.version, annotations, picks, approve });
    location.assign((approve ? page.dataset.next : page.dataset.editor) ?? "/");
  } catch (error) {
    complain(`Not saved. ${messageOf(error)}`);
    draw();
  }
}

function draw() {
  const [first, ...others] = given.annotations;
  const word = given.disagreements[current]?.word;
  const overlays = others.map(() => element("div"));
  find(page, ".overlays", HTMLElement).replaceChildren(...overlays);
  others.forEach((other, index) =>
    drawComparison(overlays[index], first.conllu, other.conllu, {
      highlight: word ? [word] : [],
      names: [first.author, other.author],
    }),
  );
  const rows = given.disagreements.map(rowFor);
  find(page, ".disagreements", HTMLElement).replaceChildren(
    ...(rows.length ? rows : [element("li", {}, "They agree on everything.")]),
  );
  saveButton.disabled = draftButton.disabled = given.adjudicated || picks.includes(null);
}

/**
 * @param {Disagreement} point
 * @param {number} index
 */
function rowFor(point, index) {
  const subject = point.word
    ? `${point.form} (${point.word}): ${point.aspect}`
    : "The words differ: pick a whole tree";
  const choices = point.readings.map((reading, choice) =>
    element(
      "button",
      { "aria-pressed": String(picks[index] === choice), onclick: () => pick(index, choice) },
      element("kbd", {}, String(choice + 1)),
      element("span", { class: "help" }, ` ${given.annotations[choice].author} `),
      element("bdi", {}, reading),
    ),
  );
  return element(
    "li",
    { "aria-current": index === current && "step" },
    element("strong", { dir: "auto" }, subject),
    ...choices,
  );
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
  if (digit) pick(current, Number(digit[1]) - 1);
  else if (event.key === "ArrowDown") moveTo(current + 1);
  else if (event.key === "ArrowUp") moveTo(current - 1);
  else if (event.key === "Enter" && event.target === document.body) saveButton.click();
  else return;
  event.preventDefault();
});
saveButton.addEventListener("click", () => save(true));
draftButton.addEventListener("click", () => save(false));
if (given.adjudicated)
  complain(
    "This sentence has been adjudicated. The trees are shown as their annotators left them.",
  );
draw();
