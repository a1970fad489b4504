/** Asks for one word's head and relation at a time, with the likely answers on the digits. */

import { keyNames } from "../editor/keymap.js";
import { percent } from "../editor/ranking.js";
import { ApiError, messageOf, request } from "../js/api.js";
import { element, find } from "../js/dom.js";

/** @typedef {{head: number, relation: string, probability: number}} Option */
/**
 * @typedef {{sentence: number, words_hash: string, word: number, options: Option[],
 *   words: {form: string, space_after: boolean}[]}} Question
 */

/** A second press this soon after a question appears was meant for the one before. */
const DOUBLE_PRESS_MS = 300;

const root = find(document, "#questions", HTMLElement);
const part = (/** @type {string} */ name) => find(root, `[data-part="${name}"]`, HTMLElement);
const keyButton = (/** @type {string} */ key) =>
  find(root, `[data-key="${key}"]`, HTMLButtonElement);
const alert = find(root, "[role=alert]", HTMLElement);
const headField = find(root, "select", HTMLSelectElement);
const relationField = find(root, "input", HTMLInputElement);

/** @type {Question[]} The one on screen comes first. */
let waiting = [];
/** @type {{question: Question, isAnswer: boolean}[]} */
const done = [];
let [answered, isBusy, shownAt] = [0, false, -Infinity];

async function fetchQuestions() {
  const found = await request("GET", `projects/${root.dataset.project}/questions/`);
  [waiting, answered] = [found.results, found.answered];
}

/** @param {Question} question @param {number} head */
const headName = ({ words }, head) => (head ? words[head - 1].form : "the root");

/** @param {number} head */
function pointAt(head) {
  for (const word of part("text").querySelectorAll("span"))
    word.classList.toggle("pointed", word.dataset.word === `${head}`);
}

/** @param {Question} question */
function textOf({ words, word, options }) {
  return words.flatMap(({ form, space_after: hasSpace }, index) => {
    const id = index + 1;
    const keys = options.flatMap(({ head }, rank) => (head === id ? [rank + 1] : []));
    const choose = () => {
      headField.value = `${id}`;
      chooseHead();
      relationField.focus();
      relationField.select();
    };
    const kind = id === word ? "asked" : keys.length > 0 && "offered";
    return [
      element("span", { class: kind, "data-word": id, onclick: id !== word && choose }, form),
      ...(keys.length ? [element("sup", {}, keys.join(","))] : []),
      hasSpace ? " " : "",
    ];
  });
}

/** @param {Question} question @param {Option} option @param {number} rank */
function optionButton(question, { head, relation, probability }, rank) {
  const attributes = {
    type: "button",
    "data-key": rank + 1,
    onclick: () => send("answer", { head, relation }),
    onpointerenter: () => pointAt(head),
    onfocus: () => pointAt(head),
  };
  return element(
    "button",
    attributes,
    element("kbd", {}, `${rank + 1}`),
    element("span", {}, head ? `${relation} of` : relation),
    head > 0 && element("strong", { dir: "auto" }, headName(question, head)),
    element("small", {}, percent(probability)),
  );
}

/** Show the chosen head in the text, and suggest the parser's relation for it. */
function chooseHead() {
  const head = Number(headField.value);
  pointAt(head);
  relationField.value = waiting[0].options.find((option) => option.head === head)?.relation ?? "";
}

function draw() {
  const [question] = waiting;
  part("loading").hidden = true;
  part("none").hidden = Boolean(question);
  for (const each of [part("question"), part("editor"), keyButton("h"), keyButton("s")])
    each.hidden = !question;
  keyButton("u").disabled = !done.length;
  part("count").textContent =
    `The parser learns from ${answered.toLocaleString("en")} answer${answered === 1 ? "" : "s"}`;
  if (!question) return;
  const { sentence, word, words, options } = question;
  const asked = element("bdi", {}, words[word - 1].form);
  part("title").replaceChildren("What does “", asked, "” depend on?");
  part("text").replaceChildren(...textOf(question));
  part("options").replaceChildren(
    ...options.map((option, rank) => optionButton(question, option, rank)),
  );
  part("editor").setAttribute("href", `/sentences/${sentence}/#word=${word}`);
  const heads = [...words.keys(), words.length].filter((head) => head !== word);
  headField.replaceChildren(
    ...heads.map((head) =>
      element("option", { value: head }, `${headName(question, head)} (${head})`),
    ),
  );
  headField.value = `${options[0]?.head ?? 0}`;
  relationField.value = "";
  part("question").focus({ preventScroll: true });
}

/**
 * One request at a time. If it fails, the question stays, with the reason.
 * @param {() => Promise<void>} action
 */
async function attempt(action) {
  if (isBusy) return;
  isBusy = true;
  root.ariaBusy = "true";
  try {
    await action();
    alert.hidden = true;
    draw();
  } catch (error) {
    const isSignedOut = error instanceof ApiError && error.status === 401;
    alert.textContent = isSignedOut
      ? "Your sign-in has expired. Reload the page to sign in again."
      : messageOf(error);
    alert.hidden = false;
    if (!waiting.length) part("question").hidden = true;
  } finally {
    isBusy = false;
    root.ariaBusy = null;
  }
}

/** @param {Question} question @param {string} action @param {object} more */
const post = ({ sentence, words_hash, word }, action, more = {}) =>
  request("POST", `sentences/${sentence}/questions/${action}/`, { words_hash, word, ...more });

/** @param {"answer" | "skip"} action @param {object} more */
function send(action, more = {}) {
  const [question] = waiting;
  if (!question || performance.now() - shownAt < DOUBLE_PRESS_MS) return;
  attempt(async () => {
    try {
      await post(question, action, more);
      done.push({ question, isAnswer: action === "answer" });
      answered += Number(action === "answer");
    } catch (error) {
      // Skip is the way past a sentence that someone has corrected or deleted meanwhile.
      const isGone = error instanceof ApiError && [400, 404].includes(error.status);
      if (action === "answer" || !isGone) throw error;
    }
    waiting = waiting.slice(1);
    if (!waiting.length) await fetchQuestions();
    shownAt = performance.now();
  });
}

function undo() {
  const last = done.at(-1);
  if (!last) return;
  shownAt = -Infinity;
  attempt(async () => {
    await post(last.question, "withdraw");
    done.pop();
    answered -= Number(last.isAnswer);
    waiting = [
      last.question,
      ...waiting.filter(({ sentence }) => sentence !== last.question.sentence),
    ];
  });
}

keyButton("h").addEventListener("click", () => headField.focus());
keyButton("s").addEventListener("click", () => send("skip"));
keyButton("u").addEventListener("click", undo);
headField.addEventListener("change", chooseHead);
part("other").addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation();
  send("answer", { head: Number(headField.value), relation: relationField.value.trim() });
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") part("question").focus();
  if (event.repeat || part("other").contains(/** @type {Node} */ (event.target))) return;
  const names = keyNames(event).map((name) => (name === "Mod+z" ? "u" : name));
  const button = [...root.querySelectorAll("button")].find(({ dataset }) =>
    names.includes(dataset.key ?? ""),
  );
  if (!button) return;
  event.preventDefault();
  button.click();
});

await attempt(fetchQuestions);
// The relations are only suggestions, so the page works without them.
const inventory = await request("GET", `projects/${root.dataset.project}/inventory/`).catch(
  () => null,
);
find(root, "datalist", HTMLElement).replaceChildren(
  ...(inventory?.deprel ?? []).map((/** @type {{value: string}} */ { value }) =>
    element("option", { value }),
  ),
);
